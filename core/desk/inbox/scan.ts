import { readdirSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { refuseFileError } from '../../base/files/file-errors.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import { dateOfDigits, expressionOf, isDated } from './pattern.ts';
import type { RuleTerms } from './rules.ts';

export interface Sighting {
  mark: string;
  /** When it was last written. */
  changed: number;
}

export interface SeenFile extends Sighting {
  name: string;
  path: string;
  /** The date in its name, as it is written there. */
  digits: string | undefined;
}

/** Undefined for what is no file, or has just gone. */
export function sight(path: string): Sighting | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    // A copy can keep its original's time, but not the time of the last change to the file itself.
    const { size, mtimeMs, ctimeMs } = stats;
    return { mark: `${size} ${Math.round(mtimeMs)} ${Math.round(ctimeMs)}`, changed: Math.min(mtimeMs, ctimeMs) };
  } catch {
    // Reading it will say why.
    return { mark: '', changed: 0 };
  }
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    return refuseFileError(error, folder, 'read');
  }
}

/** The files of a rule, among its folder's names. None is opened. */
export function filesOfRule({ folder, match, since }: RuleTerms, names: readonly string[]): SeenFile[] {
  const expression = expressionOf(match);
  const earliest = since && !isDated(match) ? new Zone(EASTERN).startOfDay(dayOfIso(since)) : -Infinity;
  const files: SeenFile[] = [];
  for (const name of names) {
    const found = expression.exec(name.normalize('NFC'));
    if (!found) continue;
    const digits = found.groups?.date;
    if (since && digits && (dateOfDigits(digits) ?? since) < since) continue;
    const path = folder + sep + name;
    const sighting = sight(path);
    if (sighting && (digits || !sighting.mark || sighting.changed >= earliest))
      files.push({ name, path, digits, mark: sighting.mark, changed: sighting.changed });
  }
  return files;
}
