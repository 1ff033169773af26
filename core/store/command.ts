import type * as z from 'zod';
import type { Actor, Credentials, Role } from './accounts/authorize.ts';
import type { FileAccess, Grants } from '../base/files/file-access.ts';
import type { Change } from './audit.ts';
import type { Mandate } from './mandate.ts';
import type { Workspace } from './workspace.ts';

/** Who is calling, and on what. Plain data, so that a job's worker can be given a copy. */
export interface Session {
  workspacePath: string;
  credentials: Credentials;
  grants: Grants;
}

export interface Progress {
  step: string;
  /** From 0 to 1, of the whole command. */
  share: number;
}

export interface Context {
  session: Session;
  workspace: Workspace;
  files: FileAccess;
  now(): Date;
  progress(step: string, share: number): void;
  /** The least role that may run a command. */
  roleFor(command: string): Promise<Role | undefined>;
  /** Runs commands for another session, as the demo does to fill a workspace of its own. */
  open(session: Session): Executor;
}

export interface Executor {
  readonly session: Session;
  execute(name: string, input: unknown, options?: { now?(): Date }): Promise<unknown>;
  close(): void;
}

export interface WriteContext extends SweepContext {
  actor: Actor;
  /** The command's one transaction. Compute first, outside it; inside, recheck what was read, then write and log. */
  change<T>(work: (change: Change) => T): T;
}

export interface SweepContext extends Context {
  /** A transaction under a rule's authority, which needs no passphrase, and may only run and import. */
  changeUnder<T>(mandate: Mandate, work: (change: Change) => T): T;
}

interface Declaration<Schema extends z.ZodType, Output, C> {
  input: Schema;
  /** In the window, it runs in a worker of its own, reports progress and can be cancelled. */
  long?: true;
  run(context: C, input: z.output<Schema>): Output | Promise<Output>;
}

export interface Command<Schema extends z.ZodType = z.ZodType, Output = unknown> extends Declaration<
  Schema,
  Output,
  WriteContext
> {
  /** The least role that may run it. A command without one cannot change the workspace, unless it is unattended. */
  role?: Role;
  isUnattended?: true;
}

/** A command that anyone may run. It leaves the workspace as it is, but may write output files. */
export const query = <Schema extends z.ZodType, Output>(
  declaration: Declaration<Schema, Output, Context>,
): Command<Schema, Output> => declaration;

/** A command that changes the workspace. */
export const mutation = <Schema extends z.ZodType, Output>(
  declaration: Declaration<Schema, Output, WriteContext> & { role: Role },
): Command<Schema, Output> => declaration;

/** A command that anyone may run, and that changes the workspace only under the authority of rules. */
export const unattended = <Schema extends z.ZodType, Output>(
  declaration: Declaration<Schema, Output, SweepContext>,
): Command<Schema, Output> => ({ ...declaration, isUnattended: true });
