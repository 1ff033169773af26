import { LIMITS } from '../../base/limits.ts';
import { quoted, refuse, type Problem } from '../../base/problem.ts';
import { type Answer, type ScriptCalls, type Call, type Fault, type Script } from './protocol.ts';

export type ScriptPlace = Pick<Problem, 'file' | 'line'>;

/** The innermost place of a stack trace that is in one of the model's scripts. */
export function placeIn(stack: string, scripts: readonly Script[]): ScriptPlace | undefined {
  for (const frame of stack.split('\n')) {
    const [, text = '', line] = /^(.*?):(\d+)(?::\d+)?\)?$/.exec(frame) ?? [];
    const script = scripts.find(({ name }) => text.endsWith(`(${name}`) || text.endsWith(`at ${name}`));
    if (script) return { file: script.name, line: Number(line) };
  }
  return undefined;
}

const cut = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}...` : text);

function valuesText([master, matcher]: Call): string {
  const sides = Object.entries({ master, matcher }).filter(([, values]) => values !== null);
  return sides.map(([side, values]) => `${side} ${cut(JSON.stringify(values?.slice(0, 20)), 120)}`).join(' and ');
}

/** `subject` is "The script" or the function. */
export function refuseFault(subject: string, place: ScriptPlace, fault: Fault, call?: Call): never {
  const { scriptSeconds: seconds, scriptMebibytes: mebibytes } = LIMITS;
  const [what, remedy] = {
    time: [`did not finish in ${seconds} seconds.`, 'Look for a loop that never ends.'],
    memory: [
      `used more than ${mebibytes} MiB of memory.`,
      'Look for a list or a text that keeps growing. For a post function, narrow its candidates with "rules".',
    ],
    threw: [`failed${call ? ` on ${valuesText(call)}` : ''}: ${cut(fault.message, 300)}`, 'Correct the script.'],
  }[fault.kind];
  refuse({ code: `script.${fault.kind}`, ...place, cause: `${subject} ${what}`, remedy });
}

export const functionSubject = (name: string): string => `The function ${quoted(name)}`;

export function refuseAnswer({ rule, category }: ScriptCalls, place: ScriptPlace, answer: Answer, call: Call): never {
  const returned = answer === null ? 'nothing' : Array.isArray(answer) ? cut(JSON.stringify(answer), 60) : answer;
  refuse({
    code: 'script.answer',
    ...place,
    cause: `${functionSubject(rule.function)} returned ${returned} for ${valuesText(call)}.`,
    remedy:
      category === 'post'
        ? "A post function must return a list of its candidates' indexes, from 0 and each once, or an empty list."
        : `A ${category} function must return true or false.`,
  });
}
