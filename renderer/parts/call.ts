import { create } from 'zustand';
import type { CommandName, InputOf, OutputOf } from '../../core/app/map.ts';
import { Refusal } from '../../core/base/problem.ts';
import { bridge } from './bridge.ts';
import { trackJob, type CallOptions } from './jobs.ts';

/** Counts the changes to the workspace and the session. Whatever was read before the last one is stale. */
export const useRevision = create<number>(() => 0);

export const markChanged = (): void => useRevision.setState((revision) => revision + 1);

const recoveries = new Map<string, () => Promise<boolean>>();

/** When a command is refused with `code`, `recover` runs, and if it gives true the command is sent once more. */
export const recoverFrom = (code: string, recover: () => Promise<boolean>): void => void recoveries.set(code, recover);

async function send(name: string, input: unknown, options: CallOptions): Promise<unknown> {
  const id = crypto.randomUUID();
  const untrack = trackJob(id, name, options);
  const reply = await bridge.call({ id, name, input }).finally(untrack);
  if (reply.changed) markChanged();
  if ('problem' in reply) throw new Refusal(reply.problem);
  return reply.output;
}

/** Runs a command of the core. A refusal is thrown as a `Refusal`. */
export async function call<Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
  options: CallOptions = {},
): Promise<OutputOf<Name>> {
  try {
    return (await send(name, input, options)) as OutputOf<Name>;
  } catch (error) {
    if (!(error instanceof Refusal && (await recoveries.get(error.problem.code)?.()))) throw error;
    return (await send(name, input, options)) as OutputOf<Name>;
  }
}
