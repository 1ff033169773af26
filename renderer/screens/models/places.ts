import type { ModelJson } from '../../../core/models/schema.ts';
import type { Problem } from '../../../core/problem.ts';
import { BUILT_IN } from './rule-names.ts';

/** A list's item as the form names it: by its name, source or function, or else by its number. */
export function itemName(item: unknown, index: number): string {
  const { name, source, function: rule } = Object(item) as Record<string, string | undefined>;
  return name ?? source ?? (rule ? `${index + 1}, ${BUILT_IN.get(rule)?.label ?? rule}` : String(index + 1));
}

/** A refusal of the model, with a place such as `matchers[0].compare[1]` in the form's own names. */
export function inFormWords(problem: Problem, model: ModelJson): Problem {
  const cause = problem.cause.replace(/^At (\S+): /, (_, path: string) => {
    let value: unknown = model;
    const words = path.replace(/\[(\d+)\]|\.?([^.[]+)/g, (__, index?: string, key = '') => {
      value = Reflect.get(Object(value), index ?? key);
      return index === undefined ? ` › ${key}` : ` ${itemName(value, Number(index))}`;
    });
    return `In ${words.slice(' › '.length)}: `;
  });
  return problem.code === 'model.invalid' ? { ...problem, file: undefined, cause } : problem;
}
