import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { ModelLanguage } from '../../../../core/recon/trials/language.ts';

/** What a formula's box can offer. */
export interface FormulaWords {
  /** Each name, with what it is. */
  names: ReadonlyMap<string, string>;
  /** Each table, with the arguments that it takes. */
  tables: ReadonlyMap<string, readonly string[]>;
  /** The values that a field allows. */
  values: ReadonlyMap<string, readonly string[]>;
  functions: ReadonlyMap<string, ModelLanguage['functions'][number][1]>;
  /** The texts that a function's parameter of that name takes. */
  choices: ReadonlyMap<string, readonly string[]>;
}

/** Text, a name in brackets, a plain name, a number or a sign. The first two may still be open. */
export const TOKENS = /"[^"]*"?|\[[^\]]*\]?|[\p{L}_][\p{L}\p{N}_]*|[\d.]+|\S/gu;

const asWritten = (name: string): string => (/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : `[${name}]`);

export interface CallUsage {
  name: string;
  parameters: readonly string[];
  /** The one being typed. */
  current: number;
}

/** The innermost function that is open at the end of some text. */
export function usageAt(before: string, { tables, functions }: FormulaWords): CallUsage | undefined {
  const tokens = before.match(TOKENS) ?? [];
  const open: { at: number; commas: number }[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token === '(') open.push({ at, commas: 0 });
    else if (token === ')') open.pop();
    else if (token === ',' && open.length > 0) open[open.length - 1].commas++;
  }
  const call = open.findLast(({ at }) => functions.has(tokens[at - 1]?.toUpperCase()));
  if (!call) return undefined;
  const name = tokens[call.at - 1].toUpperCase();
  const table = name === 'LOOKUP' ? tables.get(tokens[call.at + 1]?.replace(/^\[|\]$/g, '')) : undefined;
  const parameters = table
    ? [tokens[call.at + 1], ...table]
    : (functions
        .get(name)
        ?.usage.slice(name.length + 1, -1)
        .split(', ') ?? []);
  return {
    name,
    parameters,
    current: parameters.at(-1) === '…' ? Math.min(call.commas, parameters.length - 1) : call.commas,
  };
}

function textsFor(before: string, parameter: string | undefined, words: FormulaWords): readonly string[] {
  const field = /([\p{L}\p{N}_]+)\s*(?:=|<>)\s*$/u.exec(before)?.[1];
  if (field) return words.values.get(field) ?? [];
  return words.choices.get(parameter ?? '') ?? [];
}

export function completionsAt(
  { state, pos, explicit }: CompletionContext,
  words: FormulaWords,
): CompletionResult | null {
  const last = [...state.sliceDoc(0, pos).matchAll(TOKENS)].at(-1);
  const touching = last && last.index + last[0].length === pos ? last[0] : '';
  const typed = /^(?:"[^"]*|\[[^\]]*|[\p{L}_].*)$/u.test(touching) ? touching : '';
  const from = pos - typed.length;
  const before = state.sliceDoc(0, from);
  const usage = usageAt(before, words);
  const named = ([name, detail]: [string, string]): Completion => ({
    label: typed.startsWith('[') ? `[${name}]` : name,
    displayLabel: typed.startsWith('[') ? name : undefined,
    apply: asWritten(name),
    detail,
    boost: 50,
  });
  if (usage?.name === 'LOOKUP' && usage.current === 0)
    return { from, options: [...words.tables].map(([name, takes]) => named([name, takes.join(', ')])) };
  const texts = textsFor(before, usage?.parameters[usage.current], words).map((text, place) => ({
    label: `"${text}"`,
    boost: Math.max(99 - place, 60),
  }));
  if (typed.startsWith('"')) return { from, to: pos + Number(state.sliceDoc(pos, pos + 1) === '"'), options: texts };
  if (typed === '' && !explicit) return null;
  const functions = [...words.functions].map(([name, signature]): Completion => ({
    label: name,
    detail: signature.usage.slice(name.length),
    apply: state.sliceDoc(pos, pos + 1) === '(' ? name : `${name}(`,
  }));
  return { from, options: [...texts, ...Array.from(words.names, named), ...functions] };
}
