import type { Progress } from '../../store/command.ts';
import type { Problem } from '../../base/problem.ts';

/** What passes between the window and its host. All of it is plain data. */

export interface Request {
  /** Chosen by the window, which names it again to cancel. */
  id: string;
  name: string;
  input: unknown;
}

export type Answer = { output: unknown } | { problem: Problem };

/** `changed` says that the workspace or the session may now differ, so that screens read again. */
export type Reply = Answer & { changed: boolean };

/** A long command has started or moved on. Once it is storing its result, it can no longer be cancelled. */
export interface JobEvent {
  kind: 'job';
  id: string;
  progress: Progress;
  cancellable: boolean;
}

export type WindowEvent =
  | JobEvent
  | { kind: 'menu'; action: MenuAction }
  /** The system asked for a workspace, as on a double click. */
  | { kind: 'open'; path: string };

export type MenuAction = 'new' | 'open' | 'backup' | 'palette' | 'help' | 'back' | 'newRun' | 'about';

export interface FileKind {
  name: string;
  extensions: string[];
}

export interface PickOptions {
  title: string;
  kinds?: FileKind[];
  /** For opening: whether several files may be chosen. */
  many?: boolean;
  /** For saving: the name to suggest. */
  name?: string;
}

/** A `folder` is written into, and a folder to `watch` is read. */
export type PickPurpose = 'open' | 'save' | 'folder' | 'watch';

/** All that the window can do. A path means something to a command only if `pick` or `drop` gave it. */
export interface Bridge {
  kind: 'desktop' | 'browser';
  call(request: Request): Promise<Reply>;
  cancel(id: string): void;
  listen(listener: (event: WindowEvent) => void): void;
  pick(purpose: PickPurpose, options: PickOptions): Promise<string[]>;
  drop(files: File[]): Promise<string[]>;
  /** Lays out a page with no script and no network. Absent in a browser, which has a print dialog of its own. */
  printToPdf?(html: string): Promise<Uint8Array>;
  /** Shows a saved file in the system's file manager. */
  reveal?(path: string): void;
}
