import { createContext } from 'react';
import type { ModelJson } from '../../../../core/engine/models/schema.ts';
import type { ModelLanguage } from '../../../../core/recon/trials/language.ts';
import type { FormulaSite } from '../../../../core/recon/trials/sample-types.ts';
import type { ModelDraft } from '../../../parts/models/drafts.ts';
import { lookupArguments, type Fields } from '../shapes.ts';
import type { FormulaWords } from './language.ts';

/** What every formula's box needs of the editor around it. */
export interface FormulaSurroundings {
  model: ModelJson;
  language: ModelLanguage;
  fieldsOf: (source: string) => Fields;
  /** Where the sample rows come from. */
  basis: { run?: number; files?: ModelDraft['files'] };
  /** The samples of one box, the last that had the focus, are shown in the dock. */
  dock: HTMLElement | null;
  active: string | undefined;
  activate: (box: string | undefined) => void;
}

export const FormulaContext = createContext<FormulaSurroundings | undefined>(undefined);

function namesOfHour(
  { model: { calculation }, language: { current } }: FormulaSurroundings,
  { determinant, part }: Extract<FormulaSite, { kind: 'hour' }>,
): [string, string][] {
  const all = Object.entries(calculation?.determinants ?? {});
  const place = all.findIndex(([name]) => name === determinant);
  const parts = all[place]?.[1].filter((_, index) => index === (part ?? index)) ?? [];
  return [
    ...(parts.every(({ node }) => node) ? [[current.node, "the part's node"] satisfies [string, string]] : []),
    [current.day, 'the day being calculated'],
    [current.hour, 'the hour being calculated'],
    ...all
      .slice(0, Math.max(place, 0))
      .map(([name]): [string, string] => [name, "the determinant's total for the hour"]),
  ];
}

export function wordsAt(around: FormulaSurroundings, site: FormulaSite): FormulaWords {
  const { model, fieldsOf, language } = around;
  // A charge's formula is worked out on the rows of every input of its determinant.
  const [first = new Map() as Fields, ...others] = site.sources.map(fieldsOf);
  const fields = [...first].filter(
    ([name]) => others.every((other) => other.has(name)) && !(site.kind === 'field' && site.field === name),
  );
  return {
    names: new Map([
      ...(site.kind === 'hour' ? namesOfHour(around, site) : []),
      ...fields.map(([name, { type }]) => [name, type] as const),
    ]),
    values: new Map(fields.map(([name, { values = [] }]) => [name, values.map(String)])),
    tables: new Map(Object.entries(model.tables ?? {}).map(([name, table]) => [name, lookupArguments(table)])),
    functions: new Map(language.functions.filter(([, { needsTime }]) => site.kind === 'hour' || !needsTime)),
    choices: new Map<string, readonly string[]>([
      ['market', language.markets],
      ['component', language.components],
      ['block', Object.keys({ ...language.blocks, ...model.blocks })],
      ['calendar', Object.keys({ ...language.calendars, ...model.calendars })],
    ]),
  };
}
