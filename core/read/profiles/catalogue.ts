import * as z from 'zod';
import { fieldType, headerNames, profilePattern as pattern, shippedLayout } from './layout-keys.ts';
import { SHIPPED } from './openings.ts';

/** Holds if the file's value `when` fits a pattern, or is the same as its value `equals`. */
const condition = z.union([
  z.strictObject({ when: z.string(), matches: pattern }),
  z.strictObject({ when: z.string(), equals: z.string() }),
]);

const column = z.strictObject({
  type: fieldType.default('text'),
  /** What the file calls it. The first that is not blank counts. */
  from: headerNames.default([]),
  constant: z.string().optional(),
  /** The meanings of the file's codes. */
  codes: z.record(z.string(), z.string()).default({}),
  /** The first of these that holds gives the value, whatever `from` has. */
  cases: z.array(z.strictObject({ if: condition, value: z.string() })).default([]),
  negate: condition.optional(),
  required: z.boolean().default(false),
});

/** Delimited text, or a sheet, with labelled lines above its table. */
const report = z.strictObject({
  /** Each value follows its label, or else stands second on its line. */
  titles: z.record(z.string(), z.strictObject({ label: pattern, line: z.int().optional() })),
  /** The first row with such a cell ends the titles. */
  header: pattern,
  /** A file that lacks this at its end was cut short. */
  trailer: pattern,
});

const reader = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('xml'),
    records: z.string(),
    /** For a bill: where its lines have their id, name and amount, and what its totals are called. */
    bill: z
      .strictObject({
        id: z.string(),
        name: z.string(),
        amount: z.string(),
        credit: pattern,
        /** Each is the name of an element; or, with spaces for underscores, of a record. */
        sectionTotals: z.array(z.string()),
        netTotals: z.array(z.string()),
      })
      .optional(),
  }),
  z.strictObject({ kind: z.literal('fix') }),
  /** Sections of line items, each closed by its total. */
  report.extend({
    kind: z.literal('bill'),
    /** The header of each of a line's cells. The id stands under the section's title. */
    headers: z.record(z.string(), pattern),
    /** The usual order of the cells, for each length: for columns whose headers are not known. */
    cells: z.array(z.array(z.string())),
    sectionTotal: pattern,
    netTotal: pattern,
  }),
  /** A table with headers of its own, some of which may be hours. */
  report.extend({ kind: z.literal('hours'), hour: pattern, day: pattern, utc: pattern, timezone: z.string() }),
  /** Such a table, whose columns of money have their charge code in the number above them. */
  report.extend({
    kind: z.literal('charges'),
    amount: pattern,
    quantity: pattern,
    price: pattern,
    code: pattern,
    day: pattern,
    utc: pattern,
    timezone: z.string(),
    version: pattern,
    /** The columns that tell one row of an hour from another. */
    names: pattern,
  }),
]);

const profile = shippedLayout.extend({
  /** `names` is only a starting set of column names, for the user to correct. */
  basis: z.enum(['real file', 'published layout', 'other readers', 'names']),
  /** Found in the opening of a file. Without it, the profile is for a plain table. */
  recognise: pattern.optional(),
  reader: reader.optional(),
  columns: z.record(z.string(), column),
  /** Records that fail one of these are left out, with a warning that calls them `others`. */
  keep: z.array(z.strictObject({ if: condition, others: z.string() })).default([]),
  /** Said if a record meets the condition. */
  cautions: z.array(z.strictObject({ if: condition, warning: z.string() })).default([]),
  /** The file's own total of the column `amount`. */
  total: z.string().optional(),
  /** Said if this column holds more than one value. */
  whenMixed: z.strictObject({ column: z.string(), warning: z.string() }).optional(),
});

export type Profile = z.output<typeof profile>;
export type ProfileColumn = z.output<typeof column>;
export type Condition = z.output<typeof condition>;
export type Reader<Kind = string> = Extract<z.output<typeof reader>, { kind: Kind }>;
export type Report = z.output<typeof report>;

/** Each is parsed once, so compiling the schema would not pay. */
export const PROFILES: readonly Profile[] = SHIPPED.map((data) => profile.parse(data, { jitless: true }));

/** A profile's columns, as a model writes a source. */
export interface ProfileSource {
  fields?: Record<string, { type: z.output<typeof column>['type']; column?: string[]; optional?: true; of?: string }>;
}

function sourceOf({ columns, reader: own }: Profile): ProfileSource {
  const fields = Object.entries(columns).map(([name, { type, from, required }]) => [
    name,
    {
      type,
      // A reader hands over its columns under the profile's names.
      ...(own ? {} : { column: [name, ...from] }),
      ...(required ? {} : { optional: true }),
      ...(type === 'hour' ? { of: 'operating_day' } : {}),
    },
  ]);
  return { fields: Object.fromEntries(fields) };
}

/** What a model's source starts from when its `like` names a profile. */
export const PROFILE_SOURCES: ReadonlyMap<string, ProfileSource> = new Map(
  PROFILES.map((each) => [each.name, sourceOf(each)]),
);
