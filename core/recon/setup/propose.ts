import type { Input } from '../../read/fields/load.ts';
import { readTables } from '../../read/open/read.ts';
import type { MatcherSummary } from '../../engine/matching/summary.ts';
import type { ModelJson } from '../../engine/models/schema.ts';
import { tryOnFiles } from '../trials/trial.ts';
import { refuse, type Problem } from '../../base/problem.ts';
import { cellText } from '../../base/tables/column.ts';
import { headersOf, seeColumns, SIDES, type ColumnType, type SeenColumn, type Sides } from './columns.ts';
import { draftModel } from './draft-model.ts';
import { slugOf } from './draft-source.ts';
import { given, orProblem } from './glance.ts';
import { unusedName } from './layout.ts';
import { blindSpots, leftOutOf } from './left-out.ts';
import { namePattern } from './names.ts';
import { allowanceOf, askAboutParty, askAboutReadings, type Answers, type Question } from './questions.ts';
import { readingsOf } from './readings.ts';
import { design, type LinkUse, type KeyRepetition } from './roles.ts';
import { linkRowsOrTotals } from './roll-up.ts';

/** A model for two files, the evidence for it, and what it makes of them. */
export interface Proposal {
  model: ModelJson;
  shape: KeyRepetition;
  links: (Sides<string> & { type: ColumnType; role: LinkUse; agreement?: number; allowance: string })[];
  /** Headers that correspond to nothing. */
  spare: Sides<string[]>;
  /** The number of rows that the evidence comes from. */
  anchors: number;
  questions: Question[];
  outcome?: MatcherSummary;
  warnings: string[];
  /** Why the files cannot be run with it yet. */
  problem?: Problem;
}

export interface ProposalRequest {
  inputs: Sides<Input>;
  answers: Answers;
  /** The sources' names. By default they come from the files'. */
  sources?: Sides<string>;
  /** The names that other models have. */
  taken: readonly string[];
  date: string;
}

/** Enough to learn from, and few enough to keep as strings. */
const MOST_CELLS = 3_000_000;
const MOST_COLUMNS = 120;

async function study({ file, options }: Input): Promise<{ readings: SeenColumn[]; unseen: string[] }> {
  const [table] = await readTables(file, { ...options, layouts: [] });
  const header = { ...table.header, cells: table.header.cells.slice(0, MOST_COLUMNS) };
  const columns = seeColumns({ ...table, header }, Math.floor(MOST_CELLS / header.cells.length), options);
  if (!columns.at(0)?.values.length) {
    const line = table.lines.at(0);
    const fault = line === undefined ? '' : cellText(table.faults, 0);
    refuse({
      code: 'setup.noRows',
      file: file.name,
      line,
      cause: `The file has no rows to learn from${fault && `: ${fault}`}.`,
      remedy: line === undefined ? 'Use a day that has some.' : 'Give each column a header of its own.',
    });
  }
  const unseen = table.header.cells.flatMap((title, place) => {
    const isSeen = columns.some((column) => column.header === title);
    const varies = table.columns[place]?.codes.some((code, _, codes) => code !== codes[0]);
    return !isSeen && varies ? [`Column ${place + 1}`] : [];
  });
  return { readings: readingsOf(columns, options), unseen };
}

const eachSide = <T>(make: (side: keyof Sides<T>) => T): Sides<T> => ({ ours: make('ours'), theirs: make('theirs') });

export const PLAIN_SOURCES = eachSide<string>((side) => side);

function sourceNames(files: Sides<string>): Sides<string> {
  const names = eachSide((side) => slugOf(namePattern(files[side]).split('.')[0], side));
  return names.ours === names.theirs ? PLAIN_SOURCES : names;
}

const isOneFile = ({ ours, theirs }: Sides<Input>): boolean =>
  ours.file.sha256 === theirs.file.sha256 && ours.options?.sheet === theirs.options?.sheet;

const BY_HEADERS =
  'Too few rows were found in both files to learn from. Check the columns, and that the files cover the same days.';

/** Proposes a model for our file and theirs. */
export async function propose(
  { inputs, answers, taken, date, ...request }: ProposalRequest,
  progress: (step: string, share: number) => void,
): Promise<Proposal> {
  const names = eachSide((side) => inputs[side].file.name);
  const files = { ours: await study(inputs.ours), theirs: await study(inputs.theirs) };
  progress('Finding rows that both files have', 0.3);
  const found = linkRowsOrTotals(eachSide((side) => files[side].readings));
  if (found.links.length === 0) {
    refuse({
      code: 'setup.unrelated',
      cause: `No column of ${names.ours} corresponds to one of ${names.theirs}, by name or by value.`,
      remedy: 'Check that the files cover the same business, or write the model yourself.',
    });
  }
  const { links, isSum, questions } = askAboutReadings(found.links, answers);
  const leftOut = eachSide((side) => leftOutOf(side, files[side].readings, links));
  const asked = askAboutParty(links, leftOut, answers);
  const chosen = design(links, isSum);
  const usual = sourceNames(names);
  const sources = request.sources ?? usual;
  const name = unusedName(`${usual.ours}-${usual.theirs}`, taken, '-');
  const model = draftModel(name, chosen, sources, leftOut, asked.party);
  for (const side of SIDES) Object.assign(model.sources[sources[side]], given(inputs[side].options ?? {}));

  progress('Trying the model', 0.6);
  const tried = SIDES.map((side) => ({ source: sources[side], file: inputs[side].file }));
  const { value, problem } = await orProblem(() =>
    tryOnFiles({ model, scripts: [] }, tried, () => ({ date, onlyThatDay: false })),
  );
  const unseen = eachSide((side) => files[side].unseen);
  return {
    model,
    shape: chosen.shape,
    links: chosen.links.map((link) => ({
      ...eachSide((side) => headersOf(link[side]).join(', ')),
      type: link.ours.type,
      role: link.role,
      agreement: link.agreement,
      allowance: allowanceOf(link),
    })),
    spare: eachSide((side) => leftOut[side].flatMap(({ uses }) => uses)),
    anchors: found.anchors.pairs.length,
    questions: [...questions, ...asked.questions],
    outcome: value?.matchers[0],
    warnings: [
      ...(isOneFile(inputs) ? [`${names.ours} and ${names.theirs} have the same bytes, so nothing can differ.`] : []),
      ...(links.every(({ agreement }) => agreement === undefined) ? [BY_HEADERS] : []),
      ...blindSpots(names, links, leftOut, unseen),
      ...(value?.warnings ?? []),
    ],
    problem,
  };
}
