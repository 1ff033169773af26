import type { Input } from '../fields/load.ts';
import { readTables } from '../formats/read.ts';
import type { MatcherSummary } from '../matching/summary.ts';
import type { ModelJson } from '../models/schema.ts';
import { tryOnFiles } from '../models/trial.ts';
import { refuse, type Problem } from '../problem.ts';
import { findAnchors } from './anchors.ts';
import { seeColumns, type ColumnType, type SeenColumn } from './columns.ts';
import { draftModel, slugOf } from './draft-model.ts';
import { given, orProblem } from './glance.ts';
import { unusedName } from './layout.ts';
import { findLinks, type Relation } from './links.ts';
import { namePattern } from './names.ts';
import { design, type Role, type Shape } from './roles.ts';

/** A model for two files, the evidence for it, and what it makes of them. */
export interface Proposal {
  model: ModelJson;
  shape: Shape;
  links: (Relation & { ours: string; theirs: string; type: ColumnType; role: Role; agreement?: number })[];
  /** Headers that correspond to nothing. */
  spare: Record<'ours' | 'theirs', string[]>;
  /** The number of rows that the evidence comes from. With none, only names were to go by. */
  anchors: number;
  outcome?: MatcherSummary;
  warnings: string[];
  /** Why the files cannot be run with it yet. */
  problem?: Problem;
}

/** Enough to learn from, and few enough to keep as strings. */
const MOST_CELLS = 3_000_000;
const MOST_COLUMNS = 120;

async function columnsOf({ file, options }: Input): Promise<SeenColumn[]> {
  const [table] = await readTables(file, { ...options, layouts: [] });
  const header = { ...table.header, cells: table.header.cells.slice(0, MOST_COLUMNS) };
  const columns = seeColumns({ ...table, header }, Math.floor(MOST_CELLS / header.cells.length));
  if (columns.at(0)?.values.length) return columns;
  refuse({
    code: 'setup.noRows',
    file: file.name,
    cause: 'The file has no rows to learn from.',
    remedy: 'Use a day that has some.',
  });
}

const sourceName = ({ file }: Input, fallback: string): string =>
  slugOf(namePattern(file.name).split('.')[0], fallback);

function sourceNames(ours: Input, theirs: Input): [string, string] {
  const names: [string, string] = [sourceName(ours, 'ours'), sourceName(theirs, 'theirs')];
  return names[0] === names[1] ? ['ours', 'theirs'] : names;
}

/** Proposes a model for our file and theirs, under a name that is not `taken`. */
export async function propose(
  inputs: Record<'ours' | 'theirs', Input>,
  taken: readonly string[],
  date: string,
  progress: (step: string, share: number) => void,
): Promise<Proposal> {
  const [ours, theirs] = [await columnsOf(inputs.ours), await columnsOf(inputs.theirs)];
  progress('Finding rows that both files have', 0.3);
  const anchors = findAnchors(ours, theirs);
  const chosen = design(findLinks(ours, theirs, anchors));
  if (chosen.links.every(({ role }) => role === 'shown')) {
    refuse({
      code: 'setup.unrelated',
      cause: `No column of ${inputs.ours.file.name} corresponds to one of ${inputs.theirs.file.name}, by name or by value.`,
      remedy: 'Check that the files cover the same business, or build a model on the Models screen.',
    });
  }
  const [master, matcher] = sourceNames(inputs.ours, inputs.theirs);
  const model = draftModel(unusedName(`${master}-${matcher}`, taken, '-'), chosen, {
    ours: { source: master, columns: ours },
    theirs: { source: matcher, columns: theirs },
  });
  Object.assign(model.sources[master], given(inputs.ours.options ?? {}));
  Object.assign(model.sources[matcher], given(inputs.theirs.options ?? {}));

  progress('Trying the model', 0.6);
  const files = [
    { source: master, file: inputs.ours.file },
    { source: matcher, file: inputs.theirs.file },
  ];
  const { value, problem } = await orProblem(() =>
    tryOnFiles({ model, scripts: [] }, files, () => ({ date, onlyThatDay: false })),
  );
  const linked = new Set(chosen.links.flatMap((link) => [link.ours, link.theirs]));
  const spare = (columns: readonly SeenColumn[]): string[] =>
    columns.filter((one) => !linked.has(one)).map(({ header }) => header);
  return {
    model,
    shape: chosen.shape,
    links: chosen.links.map((link) => ({
      ...link,
      ours: link.ours.header,
      theirs: link.theirs.header,
      type: link.ours.type,
    })),
    spare: { ours: spare(ours), theirs: spare(theirs) },
    anchors: anchors.length,
    outcome: value?.matchers[0],
    warnings: value?.warnings ?? [],
    problem,
  };
}
