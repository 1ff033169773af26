import type { Values } from '../matching/scripts.ts';
import type { Answer, ScriptCalls, Fault, Registration, Reply } from './protocol.ts';
import type { FieldType } from '../../base/tables/column.ts';

/** The host's handles into the interpreter. Each answers with a `Reply`, as JSON. */
export interface Guest {
  registrations(): string;
  run(batch: string): string;
}

/**
 * Runs inside the interpreter, before any script. It goes there as source text, so it may use nothing from outside
 * its own body.
 */
export function installGuest(reportProgress: () => void): Guest {
  const { parse, stringify } = JSON;
  const { now } = Date;
  const functions = new Map<unknown, (...values: unknown[]) => unknown>();
  const registrations: Registration[] = [];

  const absent = (what: string) => (): never => {
    throw new Error(`A script has no ${what}, because a run must always give the same result.`);
  };
  const noClock = absent('clock');
  Date.now = noClock;
  Math.random = absent('randomness');
  const DateWithoutClock = new Proxy(Date, {
    apply: noClock,
    construct: (target, values, subclass) =>
      values.length === 0 ? noClock() : Reflect.construct(target, values, subclass),
  });
  Date.prototype.constructor = DateWithoutClock;
  Object.assign(globalThis, {
    Date: DateWithoutClock,
    registerReconciliationFunction(definition?: Record<string, unknown>): void {
      const { name, category, required, function: body } = definition ?? {};
      const isFunction = typeof body === 'function';
      registrations.push({ name, category, required, isFunction, stack: new Error().stack ?? '' });
      if (isFunction) functions.set(name, (...values) => body(...values));
    },
  });

  // A blank is NaN, since null would count as zero in a sum or a difference.
  const typed = (values: Values, types: FieldType[]): (string | number)[] =>
    values.map((text, index) => (types[index] !== 'decimal' ? text : text === '' ? NaN : Number(text)));

  function answerOf(value: unknown): Answer {
    if (typeof value === 'boolean') return value;
    if (value === undefined || value === null) return null;
    if (Array.isArray(value)) return Array.from(value).every(Number.isFinite) ? [...value] : 'a list of other things';
    if (typeof value === 'number' || typeof value === 'string') return `the ${typeof value} ${value}`.slice(0, 60);
    return value instanceof Promise ? 'a promise' : typeof value === 'object' ? 'an object' : `a ${typeof value}`;
  }

  function faultOf(error: unknown, call: number): Fault {
    const stack = error instanceof Error ? (error.stack ?? '') : '';
    return { kind: 'threw', message: String(error), stack, call };
  }

  function run({ category, rule, meta, types, calls }: ScriptCalls): Reply<Answer[]> {
    const body = functions.get(rule.function);
    // Calls share these, so one call must not change what the next sees.
    for (const part of [rule, rule.master, rule.matcher, rule.rules]) Object.freeze(part);
    const answers: Answer[] = [];
    let reportedAt = 0;
    try {
      for (const [master, matcher] of calls) {
        // A call out of the interpreter costs more than most functions do, so not every call is reported.
        if (now() !== reportedAt) {
          reportedAt = now();
          reportProgress();
        }
        const others =
          category === 'post'
            ? (matcher as Values[]).map((row) => typed(row, types.matcher))
            : matcher && typed(matcher as Values, types.matcher);
        const facts = { model: meta.model, matcher: meta.matcher, date: meta.date, exact: { master, matcher } };
        answers.push(answerOf(body?.(rule, facts, master && typed(master, types.master), others)));
      }
    } catch (error) {
      return { fault: faultOf(error, answers.length) };
    }
    return { value: answers };
  }

  return {
    registrations: () => stringify({ value: registrations.splice(0) }),
    run: (batch) => stringify(run(parse(batch))),
  };
}
