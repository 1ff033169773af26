import type * as z from 'zod';
import type { readOptions } from '../core/base/inputs.ts';
import { quoted, refuse } from '../core/base/problem.ts';
import type { GlobalOptions } from './terminal.ts';

/** For an option that may be given many times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Splits `NAME=VALUE` at its first equals sign. */
export function splitPair(text: string, form: string): [name: string, value: string] {
  const at = text.indexOf('=');
  if (at > 0) return [text.slice(0, at), text.slice(at + 1)];
  refuse({ code: 'usage', cause: `${quoted(text)} is not of the form ${form}.`, remedy: `Write it as ${form}.` });
}

const READ_OPTIONS = ['encoding', 'dateOrder', 'decimal', 'sheet'] as const;

/** How to read the files of `source`, one of `sources`. `SOURCE=VALUE` wins over a plain value. The core validates. */
export function readOptionsOf(
  options: GlobalOptions,
  source = '',
  sources: readonly string[] = [],
): z.input<typeof readOptions> {
  const chosen = READ_OPTIONS.map((name) => {
    const values = options[name] ?? [];
    const own = values.findLast((value) => value.startsWith(`${source}=`))?.slice(source.length + 1);
    return [name, own ?? values.findLast((value) => !sources.some((other) => value.startsWith(`${other}=`)))];
  });
  return Object.fromEntries(chosen);
}
