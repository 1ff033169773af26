import type { IncomingMessage, ServerResponse } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Exchange } from '../../core/app/host/exchange.ts';
import { Host } from '../../core/app/host/host.ts';
import type { Request } from '../../core/app/host/protocol.ts';

/** What an admitted tab can ask for. The other half is the window's `browser-bridge.ts`. */
export class Api {
  readonly #host: Host;
  readonly #exchange: Exchange;
  readonly #calls = new Map<string, ServerResponse>();

  constructor(workspacePath: string, user: string) {
    this.#host = new Host({
      workspacePath,
      user,
      onEvent: (event) => this.#calls.get(event.id)?.write(`${JSON.stringify(event)}\n`),
    });
    this.#exchange = new Exchange(this.#host);
  }

  async answer({ pathname, searchParams }: URL, request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    switch (pathname) {
      case '/api/call':
        return this.#call((await json(request)) as Request, response);
      case '/api/cancel':
        this.#host.cancel(await text(request));
        return response.end();
      case '/api/upload': {
        const size = Number(request.headers['content-length']);
        return response.end(await this.#exchange.upload(searchParams.get('name') ?? '', size, request));
      }
      case '/api/reserve':
        return response.end(this.#exchange.reserve(await text(request)));
      case '/api/download':
        return this.#download(await text(request), response);
      default:
        return response.writeHead(404).end('There is no such request.');
    }
  }

  async close(): Promise<void> {
    await this.#host.close();
    this.#exchange.close();
  }

  async #call(request: Request, response: ServerResponse): Promise<void> {
    this.#calls.set(request.id, response);
    const reply = await this.#host.call(request);
    this.#calls.delete(request.id);
    const downloads = 'output' in reply ? this.#exchange.outputsOf(request.input) : [];
    response.end(JSON.stringify({ reply, downloads }));
  }

  async #download(path: string, response: ServerResponse): Promise<void> {
    const bytes = this.#exchange.take(path);
    if (!bytes) return void response.writeHead(404).end('There is no such output.');
    await pipeline(bytes, response);
  }
}
