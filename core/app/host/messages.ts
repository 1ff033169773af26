import type { Progress, Session } from '../../store/command.ts';
import type { Answer, Reply, Request } from './protocol.ts';

/** What passes between the host and its workers. */

export interface ToResident extends Request {
  grants: Session['grants'];
}

/** With no reply, the command is a long one, which the host must give to a job. */
export interface FromResident {
  id: string;
  session: Session;
  reply?: Reply;
}

/** Job and host each try to move the job on from `computing`. Whichever does so first has its way. */
export const PHASE = { computing: 0, cancelled: 1, storing: 2 } as const;

export interface JobData {
  request: Request;
  session: Session;
  /** One shared number: the job's `PHASE`. */
  phase: Int32Array;
}

export type FromJob =
  | { kind: 'progress'; progress: Progress }
  | { kind: 'output'; temporary: string }
  | { kind: 'done'; outcome: Answer; changed: boolean };
