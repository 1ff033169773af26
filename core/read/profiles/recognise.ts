import { quoted, refuse } from '../../base/problem.ts';
import { PROFILES, type Profile } from './catalogue.ts';

/** A request's `profile` that asks for the file's own columns. */
export const NO_PROFILE = 'none';

const FORMAT_OF_READER = { xml: 'xml', fix: 'fix', bill: 'delimited', hours: 'delimited', charges: 'delimited' };

/** The profiles that may read a file, best first: the one that was `chosen`, or those that know its opening. */
export function profilesFor(format: string, head: string, chosen: string | undefined, file: string): Profile[] {
  if (chosen === NO_PROFILE && format !== 'fix') return [];
  const able = PROFILES.filter(({ reader }) => reader && FORMAT_OF_READER[reader.kind] === format);
  if (chosen === undefined || chosen === NO_PROFILE) return able.filter(({ recognise }) => recognise?.test(head));
  const named = able.filter(({ name }) => name === chosen);
  if (named.length > 0) return named;
  refuse({
    code: 'import.profile',
    file,
    cause: `There is no profile ${quoted(chosen)} that reads this kind of file.`,
    remedy: `Choose one of: ${[...able.map(({ name }) => name), NO_PROFILE].join(', ')}.`,
  });
}
