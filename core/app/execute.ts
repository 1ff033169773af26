import { authorize, type Actor } from '../store/accounts/authorize.ts';
import { FileAccess } from '../base/files/file-access.ts';
import { messageOf, refuse, Refusal } from '../base/problem.ts';
import { appendEntry, type Change } from '../store/audit.ts';
import { refuseStoreError } from '../store/store-errors.ts';
import { Workspace, type Db } from '../store/workspace.ts';
import { withWriterNote } from '../store/writer-note.ts';
import type { Command, Progress, Session, WriteContext } from '../store/command.ts';
import { underMandate } from '../store/mandate.ts';
import { findCommand, type Call } from './map.ts';
import { withPdfGuide } from '../read/open/pdf-guide.ts';

export interface ExecuteOptions {
  onProgress?(progress: Progress): void;
  /** Told of each output's temporary file, so that it can be removed if this thread is ended. */
  onOutput?(temporary: string): void;
  /** Called just before anything is stored for good. If it throws, that is not stored. */
  onCommit?(): void;
  now?(): Date;
}

/** Tieout's own messages go on from a name, as in "The max delta must be dollars". */
function faultText({ path, message }: { path: PropertyKey[]; message: string }): string {
  const name = path.findLast((step) => typeof step === 'string');
  if (name === undefined || !/^(must|is|needs|may) /.test(message)) return `${path.join('.') || 'input'}: ${message}.`;
  return `The ${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${message}.`;
}

function parseInput(command: Command, input: unknown): unknown {
  const parsed = command.input.safeParse(input);
  if (parsed.success) return parsed.data;
  const cause = parsed.error.issues.slice(0, 3).map(faultText).join(' ');
  refuse({ code: 'command.input', cause, remedy: 'Correct it, then try again.' });
}

/** A fault that came too late to refuse the command, such as an output that could not take its name. */
function reportAfterStoring(error: unknown): never {
  const problem = error instanceof Refusal ? error.problem : { code: 'internal', cause: messageOf(error) };
  refuse({
    ...problem,
    stored: true,
    cause: `The change was stored, but the command did not finish. ${problem.cause}`,
    remedy: 'Do not repeat the change. Put the cause right, then export whatever is missing.',
  });
}

/** Runs commands for one session. Input and permission are checked here, once, for every caller. */
export class Core {
  readonly session: Session;
  #workspace: Workspace | undefined;

  constructor(session: Session) {
    this.session = session;
  }

  readonly call: Call = (name, input) => this.execute(name, input) as never;

  async execute(name: string, input: unknown, options: ExecuteOptions = {}): Promise<unknown> {
    const command = await findCommand(name);
    const parsed = parseInput(command, input);
    const { workspacePath, grants } = this.session;
    const files = new FileAccess(grants, workspacePath, {
      onInput: (file) => withPdfGuide(this.#opened(), file),
      onOutput: options.onOutput,
      // Shared memory is freed late, so only a command whose worker ends with it takes any.
      storesNoInput: command.long === true && !command.role && !command.isUnattended,
    });
    let hasStored = false;
    try {
      const context = this.#contextFor(command, files, options, () => (hasStored = true));
      const output = await command.run(context, parsed);
      options.onCommit?.();
      files.commit();
      return output;
    } catch (error) {
      return hasStored ? reportAfterStoring(error) : refuseStoreError(error, workspacePath);
    } finally {
      files.discard();
    }
  }

  /** The workspace's path, if commands have read it and found no file with anything in it. */
  get missedWorkspace(): string | undefined {
    return this.#workspace?.wasMissed ? this.#workspace.path : undefined;
  }

  close(): void {
    this.#workspace?.close();
    this.#workspace = undefined;
  }

  #opened(): Workspace {
    const { workspacePath } = this.session;
    if (this.#workspace?.path !== workspacePath) this.close();
    return (this.#workspace ??= new Workspace(workspacePath));
  }

  #contextFor(
    { role, isUnattended }: Command,
    files: FileAccess,
    { onProgress, onCommit, now = () => new Date() }: ExecuteOptions,
    onStored: () => void,
  ): WriteContext {
    const { session } = this;
    const workspace = this.#opened();
    const { credentials } = session;
    const actor: Actor = role
      ? authorize(workspace.db, credentials, role)
      : { name: credentials.user, role: 'analyst', verified: false };

    const write = <T>(whoActs: (db: Db) => Omit<Actor, 'role'>, work: (change: Change) => T): T => {
      let isLogged = false;
      const outcome = workspace.write((db) => {
        const { name, verified } = whoActs(db);
        const at = now().toISOString();
        const by = { at, actor: name, verified: Number(verified) };
        const log: Change['log'] = (action, detail, reason) => {
          isLogged = true;
          return appendEntry(db, { ...by, action, detail: JSON.stringify(detail), reason: reason ?? null });
        };
        const result = withWriterNote(workspace.path, name, () => work({ db, at, log }));
        onCommit?.();
        return result;
      });
      // Every change is logged, so a transaction that logged nothing only looked.
      if (isLogged) onStored();
      return outcome;
    };
    const change: WriteContext['change'] = (work) => {
      if (!role) throw new Error('A query tried to change the workspace.');
      // Again, because accounts may have changed while the command was computing.
      return write((db) => Object.assign(actor, authorize(db, credentials, role)), work);
    };
    const changeUnder: WriteContext['changeUnder'] = (mandate, work) => {
      if (!role && !isUnattended) throw new Error('A query tried to change the workspace.');
      return write(
        () => ({ name: mandate.author, verified: false }),
        (all) => work(underMandate(mandate, all)),
      );
    };
    return {
      session,
      workspace,
      files,
      actor,
      now,
      change,
      changeUnder,
      progress: (step, share) => onProgress?.({ step, share }),
      roleFor: async (name) => (await findCommand(name)).role,
      open: (other) => new Core(other),
    };
  }
}
