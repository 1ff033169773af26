import type { MessagePort } from 'node:worker_threads';
import type { ScriptUse, Values } from '../matching/scripts.ts';
import type { ModelBundle } from '../models/schema.ts';

export type Script = ModelBundle['scripts'][number];
export type Category = 'rule' | 'pre' | 'post';

/** Places in the integers that both threads share. */
export const REPLIED = 0;
export const PROGRESS = 1;

export interface WorkerSetup {
  port: MessagePort;
  signals: Int32Array;
}

/** A post function's `matcher` is its candidates. A pre function has null for the other side. */
export type Call = [master: Values | null, matcher: Values | readonly Values[] | null];

export interface ScriptCalls extends ScriptUse {
  category: Category;
  calls: readonly Call[];
}

export type ScriptOrder = { load: Script } | { batch: ScriptCalls };

/** What a script passed to `registerReconciliationFunction`, not yet checked. */
export interface Registration {
  name?: unknown;
  category?: unknown;
  required?: unknown;
  isFunction: boolean;
  stack: string;
}

/** What a function returned. Anything but a boolean, nothing or a list of numbers comes as a description. */
export type Answer = boolean | null | number[] | string;

export interface Fault {
  kind: 'threw' | 'memory' | 'time';
  message: string;
  stack: string;
  /** The call in the batch that threw. */
  call?: number;
}

export type Reply<T> = { value: T } | { fault: Fault };
