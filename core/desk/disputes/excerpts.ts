import { sourceLines } from '../../read/open/stored-lines.ts';
import type { Db } from '../../store/workspace.ts';
import { originName } from '../../base/tables/table.ts';
import type { Dossier, Workings } from './dossier.ts';

/** The cited rows of one file, as it spells them. */
export interface Excerpt {
  whose: string;
  name: string;
  sha256: string;
  header: string[];
  rows: string[][];
}

/** All that a package takes from stored files and runs. */
export interface Enclosures extends Omit<Workings, 'citations'> {
  excerpts: Excerpt[];
}

/** Only the columns that the model reads: a file's others may hold a trader's name or a margin. */
export async function excerptsOf(db: Db, dossier: Dossier): Promise<Enclosures> {
  const { citations: behind, ...workings } = await (await import('./workings/workings.ts')).workingsOf(db, dossier);
  const citations = [...dossier.citations, ...behind];
  const excerpts: Excerpt[] = [];
  const files = Map.groupBy(citations, ({ whose, origin }) => `${whose} ${origin.sha256} ${origin.member}`);
  for (const own of files.values()) {
    const [{ whose, origin }] = own;
    const { header, lines } = await sourceLines(
      db,
      origin,
      own.map(({ line }) => line),
    );
    const places = [...new Set(origin.headers.map(([, title]) => header.indexOf(title)))]
      .filter((place) => place >= 0)
      .sort((a, b) => a - b);
    excerpts.push({
      whose,
      name: originName(origin),
      sha256: origin.sha256,
      header: ['Line', ...places.map((place) => header[place])],
      rows: lines.map(({ line, cells }) => [String(line), ...places.map((place) => cells[place] ?? '')]),
    });
  }
  return { ...workings, excerpts };
}
