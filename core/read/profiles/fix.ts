import { FixLog } from '../formats/fix.ts';
import type { NamedRows } from '../rows/named-rows.ts';
import type { Profile } from './catalogue.ts';
import { profileView } from './columns.ts';

export function fixViews(profiles: readonly Profile[], text: string, bytes: Buffer, file: string): NamedRows[] {
  const log = new FixLog(text, bytes, file);
  return profiles.map((profile) =>
    profileView(
      profile,
      (tags, warnings) => log.rows(tags, warnings),
      (line) => log.textAt(line),
    ),
  );
}
