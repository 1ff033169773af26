import { counted, Refusal, type Problem } from '../../base/problem.ts';
import type { ModelJson } from '../../engine/models/schema.ts';
import type { Db } from '../../store/workspace.ts';
import { SampleGround, type SampleFile } from './sample-ground.ts';
import { sampleHours } from './sample-hours.ts';
import { sampleField, sampleRow } from './sample-rows.ts';
import type { FormulaSite, Sampled, SampleRow } from './sample-types.ts';

const MOST_SHOWN = 4;

export interface FormulaSample extends Sampled {
  /** The formula's own. Whatever else stands in the way is a refusal. */
  fault?: Problem;
  note?: string;
}

/** A few rows that differ in their outcome, or else in what goes in; and among them one with no value, if there is any. */
function telling(rows: readonly SampleRow[]): SampleRow[] {
  const firsts = (keyOf: (row: SampleRow) => unknown): SampleRow[] =>
    Array.from(Map.groupBy(rows, keyOf).values(), ([first]) => first);
  const chosen = new Set([
    ...firsts(({ reason }) => !reason),
    ...firsts(({ value, reason }) => reason ?? value),
    ...firsts(({ cells }) => cells.join('\n')),
  ]);
  const shown = [...chosen].slice(0, MOST_SHOWN);
  return rows.filter((row) => shown.includes(row));
}

function noteOn(rows: readonly SampleRow[], site: FormulaSite, files: readonly SampleFile[]): string {
  if (files.length === 0)
    return 'The formula is sound. Once this model has a run, its value on the rows of that run shows here.';
  if (rows.length === 0)
    return `The formula is sound, but the files have no row of ${[...new Set(site.sources)].join(' or ')} to try it on.`;
  const lacking = rows.filter(({ reason }) => reason).length;
  return `Tried on ${counted(rows.length, site.kind === 'hour' ? 'hour or interval' : 'row', site.kind === 'hour' ? 'hours or intervals' : 'rows')}${lacking > 0 ? `: no value for ${lacking}` : ''}.`;
}

/** What a formula of a draft gives on some rows of some files, with today's prices. It stores nothing. */
export async function sampleFormula(
  db: Db,
  model: ModelJson,
  site: FormulaSite,
  formula: string,
  files: readonly SampleFile[],
): Promise<FormulaSample> {
  const ground = new SampleGround(db, model, files);
  try {
    const sampled =
      site.kind === 'field'
        ? await sampleField(ground, site)
        : site.kind === 'hour' && model.calculation
          ? await sampleHours(ground, model.calculation, site, formula)
          : await sampleRow(ground, { ...site, kind: 'row' }, formula);
    return { ...sampled, rows: telling(sampled.rows), note: noteOn(sampled.rows, site, files) };
  } catch (error) {
    const place =
      site.kind === 'field'
        ? `.fields.${site.field}.formula`
        : site.kind === 'hour'
          ? '.charges[0].price'
          : 'At formula';
    if (!(error instanceof Refusal && error.problem.cause.includes(`${place}: `))) throw error;
    return { names: [], isNumber: false, rows: [], fault: error.problem };
  }
}
