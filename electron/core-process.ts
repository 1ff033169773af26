import { once } from 'node:events';
import { join } from 'node:path';
import { utilityProcess, type UtilityProcess } from 'electron';
import { stopped } from '../core/app/host/outcome.ts';
import type { Reply, Request, WindowEvent } from '../core/app/host/protocol.ts';
import type { FromCore, ToCore } from './channels.ts';

/** The core, in a process of its own. If that dies, its commands get a problem and the next one starts it again. */
export class CoreProcess {
  readonly #user: string;
  readonly #onEvent: (event: WindowEvent) => void;
  readonly #grants: Extract<ToCore, { kind: 'grant' }>[] = [];
  readonly #waiting = new Map<string, (reply: Reply) => void>();
  #workspacePath: string;
  #process: UtilityProcess | undefined;
  #isClosed = false;

  constructor(workspacePath: string, user: string, onEvent: (event: WindowEvent) => void) {
    this.#workspacePath = workspacePath;
    this.#user = user;
    this.#onEvent = onEvent;
    this.#process = this.#start();
  }

  call(request: Request): Promise<Reply> {
    return new Promise((resolve) => {
      this.#waiting.set(request.id, resolve);
      this.#send({ kind: 'call', request });
    });
  }

  cancel(id: string): void {
    this.#send({ kind: 'cancel', id });
  }

  grant(action: 'read' | 'write', paths: string[]): void {
    this.#send({ kind: 'grant', action, paths });
    this.#grants.push({ kind: 'grant', action, paths });
  }

  isGranted(path: string): boolean {
    return path === this.#workspacePath || this.#grants.some(({ paths }) => paths.includes(path));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#process?.postMessage({ kind: 'close' } satisfies ToCore);
    if (this.#process) await once(this.#process, 'exit');
  }

  #send(message: ToCore): void {
    if (!this.#isClosed) (this.#process ??= this.#start()).postMessage(message);
  }

  #start(): UtilityProcess {
    const child = utilityProcess.fork(join(import.meta.dirname, 'utility.js'), [this.#workspacePath, this.#user], {
      serviceName: 'Tieout core',
    });
    for (const grant of this.#grants) child.postMessage(grant);
    child.on('message', (message: FromCore) => {
      if (message.kind === 'event') return this.#onEvent(message.event);
      this.#workspacePath = message.workspacePath;
      this.#waiting.get(message.id)?.(message.reply);
      this.#waiting.delete(message.id);
    });
    child.on('exit', () => {
      this.#process = undefined;
      for (const answer of this.#waiting.values()) answer({ problem: stopped(undefined, true), changed: false });
      this.#waiting.clear();
    });
    return child;
  }
}
