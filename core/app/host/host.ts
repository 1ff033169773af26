import type { Worker, WorkerOptions } from 'node:worker_threads';
import type { Session } from '../../store/command.ts';
import { startWorker } from '../../base/threads/start.ts';
import { runJob, type Job } from './job.ts';
import type { FromResident, ToResident } from './messages.ts';
import { stopped } from './outcome.ts';
import type { JobEvent, Reply, Request } from './protocol.ts';

export interface HostOptions {
  workspacePath: string;
  user: string;
  onEvent(event: JobEvent): void;
  start?(name: 'resident' | 'job', options: WorkerOptions): Worker;
}

/** The core behind a window. A resident worker answers short commands, and each long one gets a worker of its own. */
export class Host {
  readonly #onEvent: HostOptions['onEvent'];
  readonly #start: NonNullable<HostOptions['start']>;
  readonly #grants = { read: [] as string[], write: [] as string[] };
  readonly #waiting = new Map<string, (reply: Reply | undefined) => void>();
  readonly #jobs = new Map<string, Job>();
  /** As the resident worker last reported it, for jobs and for that worker's successor. */
  #session: Session;
  #resident: Worker | undefined;

  constructor({ workspacePath, user, onEvent, start = startWorker }: HostOptions) {
    this.#onEvent = onEvent;
    this.#start = start;
    this.#session = { workspacePath, credentials: { user }, grants: this.#grants };
    this.#resident = this.#startResident();
  }

  get workspacePath(): string {
    return this.#session.workspacePath;
  }

  /** Lets commands use paths that the user chose. */
  grant(action: 'read' | 'write', paths: readonly string[]): void {
    this.#grants[action] = [...new Set([...this.#grants[action], ...paths])];
  }

  async call({ id, name, input }: Request): Promise<Reply> {
    const reply = await new Promise<Reply | undefined>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#resident ??= this.#startResident();
      this.#resident.postMessage({ id, name, input, grants: this.#grants } satisfies ToResident);
    });
    return reply ?? this.#runJob({ id, name, input });
  }

  cancel(id: string): void {
    this.#jobs.get(id)?.cancel();
  }

  /** Cancels what can be cancelled, and waits for the rest. */
  async close(): Promise<void> {
    const jobs = [...this.#jobs.values()];
    for (const job of jobs) job.cancel();
    await Promise.all([this.#resident?.terminate(), ...jobs.map((job) => job.reply)]);
  }

  #runJob(request: Request): Promise<Reply> {
    const { id } = request;
    const job = runJob(
      (workerData) => this.#start('job', { workerData }),
      request,
      this.#session,
      (progress, cancellable) => this.#onEvent({ kind: 'job', id, progress, cancellable }),
    );
    this.#jobs.set(id, job);
    return job.reply.finally(() => this.#jobs.delete(id));
  }

  #startResident(): Worker {
    let fault: unknown;
    return this.#start('resident', { workerData: this.#session })
      .on('message', ({ id, session, reply }: FromResident) => {
        this.#session = { ...session, grants: this.#grants };
        this.#waiting.get(id)?.(reply);
        this.#waiting.delete(id);
      })
      .on('error', (error) => (fault = error))
      .on('exit', () => {
        this.#resident = undefined;
        for (const answer of this.#waiting.values()) answer({ problem: stopped(fault, true), changed: false });
        this.#waiting.clear();
      });
  }
}
