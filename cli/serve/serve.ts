import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pageFile } from '../../core/app/host/pages.ts';
import { startingWorkspace } from '../../core/app/user-data/preferences.ts';
import { messageOf, problemOf, refuse } from '../../core/base/problem.ts';
import { Api } from './api.ts';
import { Gate } from './gate.ts';

export interface WindowOptions {
  workspace: string | undefined;
  user: string;
}

const LOOPBACK = '127.0.0.1';

/** Serves the window to this computer's browser until the process is told to stop. */
export async function serve(
  options: WindowOptions,
  wantedPort: number,
  announce: (url: string) => void,
): Promise<void> {
  // An upload of gigabytes may take longer than the default allows a request.
  const server = createServer({ requestTimeout: 0 }).listen(wantedPort, LOOPBACK);
  await once(server, 'listening').catch((error: unknown) =>
    refuse({
      code: 'serve.port',
      cause: `Tieout cannot listen on port ${wantedPort} (${messageOf(error)}).`,
      remedy: 'Choose another with --port, or leave that out for any free port.',
    }),
  );
  const { port } = server.address() as AddressInfo;
  const gate = new Gate();
  const api = new Api(startingWorkspace(options.workspace), options.user);

  function invite(words: string): void {
    process.stderr.write(`${words}\n`);
    announce(`http://${LOOPBACK}:${port}/#${gate.newToken()}`);
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { host, origin, authorization = '' } = request.headers;
    const deny = (why: string): unknown => response.writeHead(403).end(why);
    // Another site can point a name of its own at this address, but cannot make a browser send these headers.
    if (host !== `${LOOPBACK}:${port}` && host !== `localhost:${port}`) return deny('This is not the name to use.');
    const url = new URL(request.url ?? '', `http://${host}`);
    if (request.method === 'GET') {
      const file = pageFile(url.pathname, "'self'");
      return response.writeHead(file ? 200 : 404, file?.headers).end(file?.body);
    }
    if (origin !== `http://${host}`) return deny("Only Tieout's own page may call.");
    const secret = authorization.replace('Bearer ', '');
    if (url.pathname !== '/api/enter') {
      return gate.admits(secret) ? api.answer(url, request, response) : deny('This tab has not been let in.');
    }
    const key = gate.enter(secret);
    if (key === undefined) return deny('This address has been used already, or is wrong.');
    invite('A tab is connected. For another, open:');
    return response.end(key);
  }

  server.on('request', (request, response) => {
    response.setHeader('Content-Type', 'text/plain; charset=utf-8').setHeader('X-Content-Type-Options', 'nosniff');
    respond(request, response).catch((error: unknown) =>
      response.headersSent ? response.destroy() : response.writeHead(400).end(problemOf(error).cause),
    );
  });
  invite('Open this address in a browser on this computer. It works once. Ctrl-C stops Tieout.');
  await new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop).on('SIGHUP', stop));
  server.close().closeAllConnections();
  await api.close();
}
