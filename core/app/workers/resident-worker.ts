import { parentPort, workerData } from 'node:worker_threads';
import type { Session } from '../../store/command.ts';
import { Core } from '../execute.ts';
import { findCommand } from '../map.ts';
import type { FromResident, ToResident } from '../host/messages.ts';
import { outcomeOf } from '../host/outcome.ts';
import type { Reply } from '../host/protocol.ts';

const session = workerData as Session;
const core = new Core(session);

const identity = (): string => JSON.stringify([session.workspacePath, session.credentials]);

async function answer(name: string, input: unknown): Promise<Reply | undefined> {
  // An unknown name is refused below, in the usual words.
  const command = await findCommand(name).catch(() => undefined);
  if (command?.long) return undefined;
  const before = identity();
  const outcome = await outcomeOf(() => core.execute(name, input));
  const hasStored = 'output' in outcome ? command?.role !== undefined : outcome.problem.stored === true;
  return { ...outcome, changed: hasStored || identity() !== before };
}

parentPort?.on('message', async ({ id, name, input, grants }: ToResident) => {
  session.grants = grants;
  parentPort?.postMessage({ id, reply: await answer(name, input), session } satisfies FromResident);
});
