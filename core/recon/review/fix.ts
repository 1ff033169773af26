import { isDeepStrictEqual } from 'node:util';
import { abs } from '../../engine/matching/tolerance.ts';
import { modelSchema, type Model, type ModelBundle } from '../../engine/models/schema.ts';
import { bundleOf, whyNotInForce } from '../models/versions.ts';
import { latestVersion } from '../results/mapping.ts';
import { recipeOf, runOfDay, runSummary } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { isoDate } from '../../base/values/days.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { unitsText } from '../../base/values/units.ts';
import type { Section } from '../breaks/exceptions.ts';
import { rowsOf, valueAt } from '../breaks/rows.ts';
import { signOffOf } from '../breaks/sign-offs.ts';
import { isOutstanding } from '../breaks/standing.ts';
import { leadOf, type Found } from '../queue/worklist.ts';
import { addAlias, addEntry, addFactor, cannotFix, namePattern, sumRows, widenTolerance } from './edits.ts';
import { figuresOf } from '../causes/figures.ts';
import { suspicionsOf } from '../causes/find.ts';
import type { Cause, Suspicion } from '../causes/suspicion.ts';

/** The outstanding exceptions that share one piece of evidence, and the files of the runs that they are in. */
interface Case extends Suspicion {
  section: Section;
  exceptions: number[];
  fileNames: string[];
  /** The model as it was when they were found. */
  ran: Model;
}

function fieldsOf({ section: { shape }, field }: Case): { master: string; matcher: string } {
  const both = [...shape.compare, ...shape.key].find(({ master }) => master === field);
  return { master: both?.master ?? '', matcher: both?.matcher ?? '' };
}

/** The code that the model does not know yet is the one to map. */
function aliasFix(model: Model, found: Case): string {
  const { section, field, ours = '', theirs = '' } = found;
  const { shape } = section;
  const rule = shape.key.find(({ name }) => name === field)?.mapping;
  const fields = fieldsOf(found);
  const entries = rule?.entries ?? shape.matcher.fields.find(({ name }) => name === fields.matcher)?.mapping ?? {};
  const meaningOf = (code: string): string | undefined =>
    Object.entries(entries).find((entry) => entry.map(canonicalCode).includes(canonicalCode(code)))?.[1];
  const side = meaningOf(theirs) !== undefined && meaningOf(ours) === undefined ? 'master' : 'matcher';
  const [from, to] = side === 'master' ? [ours, theirs] : [theirs, ours];
  if (rule?.name !== undefined) return addEntry(model, rule.name, from, meaningOf(to) ?? to);
  return addAlias(model, shape[side].name, fields[side], from, to);
}

function factorFix(model: Model, found: Case): string {
  const { section, exceptions, fileNames, factor = '1' } = found;
  const { origins, originOf } = section.exceptions.matcher.table;
  const own = [...new Set(rowsOf(section, 'matcher', exceptions).map((row) => origins[originOf[row]]))];
  const senders = new Set(own.map(({ name }) => namePattern(name)));
  const isOneSenderOfSeveral = senders.size === 1 && fileNames.some((name) => !senders.has(namePattern(name)));
  return addFactor(
    model,
    found.ran,
    section.shape.matcher.name,
    fieldsOf(found).matcher,
    factor,
    isOneSenderOfSeveral ? own[0] : undefined,
  );
}

/** The least of 0.5, 0.05, 0.005 … that covers every gap: the most that such rounding can ever make. */
function roundingFix(model: Model, found: Case): string {
  const { section, exceptions } = found;
  const figures = figuresOf(section.exceptions, fieldsOf(found));
  const [ours, theirs] = [rowsOf(section, 'master', exceptions), rowsOf(section, 'matcher', exceptions)];
  let half = 5n;
  for (const [place, row] of ours.entries())
    while (abs((figures.master(row) ?? 0n) - (figures.matcher(theirs[place]) ?? 0n)) > half) half *= 10n;
  const { counterparty, master, name } = section.shape;
  const field = master.fields.find((one) => one.name === counterparty)?.name;
  const parties = [...new Set(ours.map((row) => valueAt(section, 'master', field, row)))];
  const filter = parties.length === 1 && /^[^,|]+$/.test(parties[0]) ? `${field}=${parties[0]}` : undefined;
  return widenTolerance(model, name, found.field ?? '', unitsText(half, figures.scale), filter);
}

const FIXES: Partial<Record<Cause, (model: Model, found: Case) => string>> = {
  alias: aliasFix,
  sign_flip: factorFix,
  unit_factor: factorFix,
  rounding: roundingFix,
  split: (model, { section }) => sumRows(model, section.shape.name),
};

export interface Fix {
  model: string;
  evidence: string;
  change: string;
  bundle: ModelBundle;
  /** The newest version, which `bundle` is built on. */
  version: number;
  /** That version has the change, so the dates only need to be run again. */
  isSaved: boolean;
  /** Why runs of that version would not count. */
  obstacle?: string;
  /** The dates whose runs hold the breaks, oldest first. A date that is signed off cannot be run again. */
  dates: { date: string; run: number; signedOff: boolean }[];
}

/** The change to the model that would cure a break's cause, for every outstanding break with the same evidence. */
export function fixFor(db: Db, found: Found): Fix {
  const { model: name, breaks, state } = found.list;
  const { section, exception } = leadOf(found);
  const { list, of: suspected, partner } = suspicionsOf(section);
  const suspicion: Suspicion | undefined = list[suspected[exception]];
  if (suspicion?.cause === 'wrong_code') cannotFix(`${suspicion.evidence}. A mapping would hide every such mistake.`);
  const change =
    (suspicion?.cause && FIXES[suspicion.cause]) ?? cannotFix('No change to the model would cure this break.');
  const owners = breaks.breakOf[breaks.section[found.one]];
  const isWaiting = (one: number): boolean => owners[one] >= 0 && isOutstanding(state[owners[one]]);
  const exceptions = [
    ...indexesWhere(
      owners.length,
      (one) => suspected[one] === suspected[exception] && (isWaiting(one) || isWaiting(partner[one])),
    ),
  ];
  const dates = [...new Set(exceptions.map((one) => section.exceptions.day[one]))]
    .map(isoDate)
    .sort()
    .map((date) => ({ date, run: runOfDay(db, name, date) ?? 0, signedOff: signOffOf(db, name, date) !== undefined }));
  if (dates.length === 0) cannotFix('No break with this cause is outstanding.');
  const runs = dates.map(({ run }) => runSummary(db, run));
  const fileNames = runs
    .flatMap(({ files }) => files.filter(({ source }) => source === section.shape.matcher.name))
    .map((file) => file.name);
  const latest = latestVersion(db, runs[runs.length - 1]);
  const bundle = bundleOf(db, latest);
  const ran = modelSchema.parse(recipeOf(db, section.exceptions.run[exception]).bundle.model);
  const model = modelSchema.parse(bundle.model);
  const said = change(model, { ...suspicion, section, exceptions, fileNames, ran });
  return {
    model: name,
    evidence: suspicion.evidence,
    change: said,
    bundle: { ...bundle, model },
    version: latest.version,
    isSaved: isDeepStrictEqual(model, modelSchema.parse(bundle.model)),
    obstacle: whyNotInForce(db, latest),
    dates,
  };
}
