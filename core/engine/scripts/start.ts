import type { Scripts, ScriptUse } from '../matching/scripts.ts';
import { functionSubject, placeIn, refuseAnswer, refuseFault } from './faults.ts';
import type { Answer, ScriptCalls, Call, Category, Registration, Script } from './protocol.ts';
import { register, type Registered } from './registrations.ts';
import { openSandbox, type Sandbox } from './sandbox.ts';

/** Characters of values sent at once, so that a batch of any size takes little of the scripts' memory. */
const BATCH_CHARACTERS = 2 ** 18;

function* inPieces(calls: readonly Call[]): Generator<readonly Call[]> {
  for (let start = 0, end = 0; end < calls.length; start = end) {
    for (let size = 0; end < calls.length && size < BATCH_CHARACTERS; end++) {
      for (const values of calls[end]) for (const value of values ?? []) size += value.length + 8;
      size += 16;
    }
    yield calls.slice(start, end);
  }
}

function load(sandbox: Sandbox, scripts: readonly Script[]): Map<string, Registered> {
  const functions = new Map<string, Registered>();
  for (const script of scripts) {
    const placeOf = (stack: string): Registered['place'] => placeIn(stack, scripts) ?? { file: script.name };
    const reply = sandbox.ask<Registration[]>({ load: script });
    if ('fault' in reply) refuseFault('The script', placeOf(reply.fault.stack), reply.fault);
    for (const registration of reply.value) register(functions, registration, placeOf(registration.stack));
  }
  return functions;
}

/** A post function's answer as distinct indexes below `count`, or undefined if it is not that. */
function indexesOf(answer: Answer, count: number): number[] | undefined {
  if (answer === null || answer === false) return [];
  if (!Array.isArray(answer) || new Set(answer).size < answer.length) return undefined;
  return answer.every((index) => Number.isInteger(index) && index >= 0 && index < count) ? answer : undefined;
}

function scriptsIn(sandbox: Sandbox, scripts: readonly Script[]): Scripts {
  const functions = load(sandbox, scripts);

  function run<T>(
    use: ScriptUse,
    category: Category,
    all: readonly Call[],
    read: (answer: Answer) => T | undefined,
  ): T[] {
    const name = use.rule.function;
    const place = functions.get(name)?.place ?? {};
    const results: T[] = [];
    for (const calls of inPieces(all)) {
      const batch: ScriptCalls = { ...use, category, calls };
      const reply = sandbox.ask<Answer[]>({ batch });
      if ('fault' in reply) {
        const { fault } = reply;
        refuseFault(functionSubject(name), placeIn(fault.stack, scripts) ?? place, fault, calls[fault.call ?? -1]);
      }
      for (const [index, call] of calls.entries()) {
        const answer = reply.value?.[index] ?? null;
        results.push(read(answer) ?? refuseAnswer(batch, place, answer, call));
      }
    }
    return results;
  }

  const verdictOf = (answer: Answer): boolean | undefined => (typeof answer === 'boolean' ? answer : undefined);
  return {
    functions,
    rule: (use, pairs) => run(use, 'rule', pairs, verdictOf),
    pre(use, side, rows) {
      const calls = rows.map((row): Call => (side === 'master' ? [row, null] : [null, row]));
      return run(use, 'pre', calls, verdictOf);
    },
    post: (use, master, candidates) =>
      run(use, 'post', [[master, candidates]], (answer) => indexesOf(answer, candidates.length))[0],
  };
}

const NO_SANDBOX: Sandbox = {
  ask() {
    throw new Error('The model has no scripts.');
  },
  close() {},
};

/** Loads a model's scripts into a sandbox. Close it when the run is over. With no scripts it starts no thread. */
export async function startScripts(scripts: readonly Script[]): Promise<Scripts & { close(): void }> {
  const sandbox = scripts.length === 0 ? NO_SANDBOX : await openSandbox();
  try {
    return { ...scriptsIn(sandbox, scripts), close: sandbox.close };
  } catch (error) {
    sandbox.close();
    throw error;
  }
}
