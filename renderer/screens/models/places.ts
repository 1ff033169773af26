import type { ModelJson } from '../../../core/engine/models/schema.ts';
import type { Problem } from '../../../core/base/problem.ts';
import { BUILT_IN } from '../../parts/models/rule-names.ts';

const PLACE = /^At (.+?): /;

/** A list's item as the form names it: by its name, source or function, or else by its number. */
export function itemName(item: unknown, index: number): string {
  const { name, source, function: rule } = Object(item) as Record<string, string | undefined>;
  return name ?? source ?? (rule ? `${index + 1}, ${BUILT_IN.get(rule)?.label ?? rule}` : String(index + 1));
}

/** A refusal of the model, with a place such as `matchers[0].compare[1]` in the form's own names. */
export function inFormWords(problem: Problem, model: ModelJson): Problem {
  const cause = problem.cause.replace(PLACE, (_, path: string) => {
    let value: unknown = model;
    const words = path.replace(/\[(\d+)\]|\.?([^.[]+)/g, (__, index?: string, key = '') => {
      value = Reflect.get(Object(value), index ?? key);
      return index === undefined ? ` › ${key}` : ` ${itemName(value, Number(index))}`;
    });
    return `In ${words.slice(' › '.length)}: `;
  });
  return problem.code === 'model.invalid' ? { ...problem, file: undefined, cause } : problem;
}

export type Tab =
  | 'rules'
  | 'sources'
  | 'calculation'
  | 'tables'
  | 'calendars'
  | 'mappings'
  | 'scripts'
  | 'general'
  | 'versions';
export type Section = 'charges' | 'determinants' | 'inputs' | 'lines' | 'netting';

/** Which part of the form is on show. */
export interface Shown {
  tab?: Tab;
  source?: string;
  matcher?: number;
  table?: string;
  section?: Section;
}

export interface Fault {
  path: string;
  text: string;
  /** In a formula, the character, from 0. */
  at?: number;
  shownOn: Shown;
}

function partWith(path: string, { sources, tables = {} }: ModelJson): Shown {
  const matcher = /^matchers(?:\[(\d+)\])?/.exec(path);
  if (matcher) return { tab: 'rules', matcher: Number(matcher[1] ?? 0) };
  const source = Object.keys(sources).find((name) => `${path}.`.startsWith(`sources.${name}.`));
  if (source !== undefined) return { tab: 'sources', source };
  const table = Object.keys(tables).find((name) => `${path}.`.startsWith(`tables.${name}.`));
  if (table !== undefined) return { tab: 'tables', table };
  const calculated = /^calculation(?:\.(charges|determinants|inputs|netting))?/.exec(path);
  if (calculated) return { tab: 'calculation', section: (calculated.at(1) as Section | undefined) ?? 'lines' };
  if (/^(calendars|blocks|holidays)/.test(path)) return { tab: 'calendars' };
  return { tab: path.startsWith('mappings') ? 'mappings' : 'general' };
}

/** A refusal of the model, if it names a place. */
export function faultOf({ code, cause, remedy }: Problem, model: ModelJson): Fault | undefined {
  const [prefix, path] = PLACE.exec(cause) ?? [];
  if (code !== 'model.invalid' || prefix === undefined) return undefined;
  const words = cause.slice(prefix.length);
  const character = /^at character (\d+)/.exec(words)?.[1];
  return {
    path,
    at: character ? Number(character) - 1 : undefined,
    text: `${words.charAt(0).toUpperCase()}${words.slice(1)} ${remedy}`,
    shownOn: partWith(path, model),
  };
}
