import type { Reply, Request, WindowEvent } from '../core/app/host/protocol.ts';

/** What passes between the main process and the utility process that holds the core. */

export type ToCore =
  | { kind: 'call'; request: Request }
  | { kind: 'cancel'; id: string }
  | { kind: 'grant'; action: 'read' | 'write'; paths: string[] }
  | { kind: 'close' };

export type FromCore =
  | { kind: 'reply'; id: string; reply: Reply; workspacePath: string }
  | { kind: 'event'; event: WindowEvent };
