import { distance } from 'fastest-levenshtein';
import type { SourceFile } from '../base/files/source-file.ts';
import { Refusal } from '../base/problem.ts';
import { needsOf } from '../read/fields/type-table.ts';
import { readTables } from '../read/open/read.ts';
import { headerKey, schemaDrift } from '../read/rows/header.ts';
import type { Need, ReadRequest } from '../read/rows/raw-table.ts';
import { ISO_LAYOUTS } from './profiles.ts';
import { WIDE } from './wide.ts';

const LAYOUTS = [
  ...ISO_LAYOUTS.map(({ iso, title, fields }) => ({ name: `${iso}'s "${title}"`, needs: needsOf(fields) })),
  { name: 'the table of cleanse, with a column for each hour', needs: needsOf(WIDE.fields) },
];

/** From 0 to 1, where 1 is the need's own header. */
const likeness = ({ headers }: Need, keys: readonly string[]): number =>
  Math.max(
    0,
    ...headers
      .map(headerKey)
      .flatMap((own) => keys.map((key) => 1 - distance(own, key) / Math.max(own.length, key.length))),
  );

/** Names the layout that a file's headers are most like, and what it lacks. Undefined if the file shows no header. */
export async function nearestLayout(
  file: SourceFile,
  options: Omit<ReadRequest, 'layouts'>,
): Promise<string | undefined> {
  const tables = await readTables(file, { ...options, layouts: [], glance: true }).catch((error: unknown) =>
    error instanceof Refusal ? [] : Promise.reject(error),
  );
  const [nearest] = tables
    .flatMap(({ header }) => {
      const keys = header.cells.map((cell) => headerKey(cell.slice(0, 200)));
      const layouts = LAYOUTS.map(({ name, needs }) => {
        const missing = needs.filter((need) => need.required && likeness(need, keys) < 1);
        // Cubed, so that a chance likeness counts for little; and a number such as 12 may be no header at all.
        const named = needs.filter(({ headers }) => /^\D/.test(headers[0]));
        const score = named.reduce((sum, need) => sum + likeness(need, keys) ** 3, 0) - missing.length / 4;
        return { name, needs, header, missing, score };
      });
      // A member of a zip that fits is not the one at fault.
      return layouts.every(({ missing }) => missing.length > 0) ? layouts : [];
    })
    .sort((a, b) => b.score - a.score);
  if (!nearest) return undefined;
  const { name, header, missing, needs } = nearest;
  return `The nearest is ${name}. ${schemaDrift(file.name, header, missing, needs).cause}`;
}
