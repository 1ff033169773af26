import type { Comparison, Filter, Tolerance } from '../../engine/models/plan-types.ts';
import { blankTexts, type Column } from '../../base/tables/column.ts';
import { withOwnDictionary } from '../../base/tables/distinct-entries.ts';
import type { Table } from '../../base/tables/table.ts';
import { flag, int32s, list, number, optional, record, text, via, word, type Codec } from '../../store/codec.ts';
import { numberColumn, table, textColumn } from '../../store/table-codecs.ts';
import { UNKNOWN_CODES, type Exceptions, type OwnRows, type Section } from './exceptions.ts';
import type { KeyField, MatcherOutline, SourceOutline } from './outline.ts';
import type { Cut } from '../../engine/grain/cut.ts';

// Format 1 spells a section like this too, so a field here may only be added, as optional.

const onlyTrue = optional(via(flag, Boolean, () => true as const));

const mapping: Codec<Readonly<Record<string, string>>> = {
  write: (entries) => entries,
  read: (stored) => Object.fromEntries(Object.entries(stored ?? {}).map(([from, to]) => [from, text.read(to)])),
};

const field = record<SourceOutline['fields'][number]>({
  name: ['name', text],
  type: [
    'type',
    word({
      text: 'text',
      code: 'code',
      decimal: 'decimal',
      date: 'date',
      hour: 'hour',
      contract: 'contract',
      timestamp: 'timestamp',
    }),
  ],
  mapping: ['mapping', optional(mapping)],
  of: ['of', optional(text)],
  formerly: ['formerly', optional<readonly string[]>(list(text))],
});

const source = record<SourceOutline>({
  name: ['name', text],
  id: ['id', optional(text)],
  day: ['day', optional(text)],
  cumulative: ['cumulative', flag],
  fields: ['fields', list(field)],
});

const keyField = record<KeyField>({
  cut: [
    'cut',
    optional(
      record<Cut>({
        day: ['day', text],
        hour: ['hour', optional(text)],
        detail: ['detail', optional(text)],
        into: ['into', text],
      }),
    ),
  ],
  name: ['name', text],
  master: ['master', optional(text)],
  matcher: ['matcher', optional(text)],
  kind: [
    'kind',
    word({
      exact_match: 'exact_match',
      abs_number: 'abs_number',
      script: 'script',
      string_map: 'string_map',
      within: 'within',
      within_days: 'within_days',
    }),
  ],
  mapping: [
    'mapping',
    optional(
      record<NonNullable<KeyField['mapping']>>({ name: ['name', optional(text)], entries: ['entries', mapping] }),
    ),
  ],
});

const tolerance = record<Tolerance>({ amount: ['amount', text], percent: ['percent', flag] });
const filter = record<Filter>({ field: ['field', text], values: ['values', list(text)] });

const comparison = record<Comparison>({
  name: ['name', text],
  master: ['master', text],
  matcher: ['matcher', text],
  tolerance: ['tolerance', tolerance],
  toleranceFor: [
    'toleranceFor',
    list(
      record<Comparison['toleranceFor'][number]>({ filter: ['filter', filter], tolerance: ['tolerance', tolerance] }),
    ),
  ],
  weightedBy: ['weightedBy', optional(text)],
  how: ['how', optional(word({ equal: 'equal', eachRow: 'eachRow' }))],
  skipBlank: ['skipBlank', onlyTrue],
});

export const matcherOutline = record<MatcherOutline>({
  model: ['model', text],
  timezone: ['timezone', text],
  iso: ['iso', optional(text)],
  moneyless: ['moneyless', onlyTrue],
  name: ['name', text],
  master: ['master', source],
  matcher: ['matcher', source],
  key: ['key', list(keyField)],
  repeats: ['repeats', flag],
  compare: ['compare', list(comparison)],
  hasLegs: ['hasLegs', optional(flag)],
  impact: ['impact', list(text)],
  counterparty: ['counterparty', optional(text)],
});

function withOwnTexts(column: Column): Column {
  if (column.kind === 'wide') return { ...column, text: withOwnDictionary(column.text) };
  return column.kind === 'text' ? withOwnDictionary(column) : column;
}

/** How a file's texts were coded depends on how many threads read it, and the hash of a queue must not. */
const copiedRows = via<Table, Table>(
  table,
  (rows) => ({
    ...rows,
    columns: new Map(Array.from(rows.columns, ([field, column]) => [field, withOwnTexts(column)])),
    faults: withOwnDictionary(rows.faults),
  }),
  (stored) => stored,
);

const ownRows = record<OwnRows>({ table: ['table', copiedRows], owner: ['owner', int32s] });

/** Format 1 has neither `sharedCodes` nor `lastCause`. */
type StoredExceptions = Omit<Exceptions, 'sharedCodes' | 'lastCause'> & Partial<Exceptions>;

const exceptions = via<Exceptions, StoredExceptions>(
  record<StoredExceptions>({
    count: ['count', number],
    high: ['high', int32s],
    low: ['low', int32s],
    run: ['run', int32s],
    line: ['line', int32s],
    day: ['day', int32s],
    firstSeen: ['firstSeen', int32s],
    figures: ['figures', int32s],
    flags: ['flags', int32s],
    opened: ['opened', int32s],
    changed: ['changed', int32s],
    sharedCodes: ['sharedCodes', optional(int32s)],
    status: ['status', textColumn],
    reason: ['reason', textColumn],
    lastCause: ['lastCause', optional(textColumn)],
    impact: ['impact', numberColumn],
    master: ['master', ownRows],
    matcher: ['matcher', ownRows],
  }),
  (value) => value,
  (stored) => ({
    ...stored,
    sharedCodes: stored.sharedCodes ?? new Int32Array(stored.count).fill(UNKNOWN_CODES),
    lastCause: stored.lastCause ?? blankTexts(stored.count),
  }),
);

export const section = record<Section>({ shape: ['shape', matcherOutline], exceptions: ['findings', exceptions] });
