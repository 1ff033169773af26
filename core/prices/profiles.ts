import * as z from 'zod';
import type { Field } from '../read/fields/field.ts';
import { ISO_DATA } from './iso-data.ts';
import { headerNames, profilePattern as pattern, shippedLayout } from '../read/profiles/layout-keys.ts';
import { component, market, minutes, type Component, type Market } from './series.ts';
import { hourField, HOURS } from './wide.ts';

/** What each column of an ISO's file can be for. */
const ROLES = {
  node: { type: 'code' },
  id: { type: 'code', mayBeAbsent: true, mayBeBlank: true },
  utc: { type: 'timestamp' },
  utcEnd: { type: 'timestamp', mayBeAbsent: true },
  local: { type: 'timestamp' },
  date: { type: 'date' },
  /** A wall-clock hour ending. */
  hour: { type: 'code' },
  quarter: { type: 'hour', values: ['1', '2', '3', '4'] },
  /** Holds one of `repeatedMarks` in the second of autumn's two hours. */
  repeated: { type: 'code', mayBeAbsent: true, mayBeBlank: true },
  version: { type: 'decimal', mayBeAbsent: true, mayBeBlank: true },
  current: { type: 'code', mayBeAbsent: true, mayBeBlank: true },
  component: { type: 'code' },
  market: { type: 'code', mayBeAbsent: true },
  /** C, H, D or T: a comment, a header, data, or the trailer with the number of data rows. */
  tag: { type: 'code', mayBeAbsent: true, mayBeBlank: true },
} satisfies Record<string, Omit<Field, 'name'>>;

export type ColumnUse = keyof typeof ROLES;

const layout = shippedLayout.extend({
  columns: z.partialRecord(z.enum(Object.keys(ROLES) as ColumnUse[]), headerNames),
  /** The columns of prices, or `hours` for one column an hour. */
  prices: z.union([
    z.literal('hours'),
    z.array(
      z.strictObject({
        headers: headerNames,
        component: component.optional(),
        market: market.optional(),
        optional: z.boolean().default(false),
      }),
    ),
  ]),
  /** The meanings of the codes in the `component` and `market` columns. */
  components: z.record(z.string(), component).default({}),
  markets: z.record(z.string(), market).default({}),
  market: market.optional(),
  /** The market of hourly prices. Shorter intervals are always real-time. */
  hourlyMarket: market.optional(),
  /** Finds the operating day in a line above the header. */
  dateInTitle: pattern.optional(),
  /** The lengths that an interval may have, longest first. A file has the first that its time stamps fit. */
  minutes: z.array(minutes).default([60]),
  /** What the stamp of an interval shorter than an hour marks: its start, its end, or a dispatch run inside it. */
  intervals: z.enum(['beginning', 'ending', 'runs']).default('beginning'),
  /** Under `ending`, an hour's stamp marks its end too, and not its start. */
  stampEndsHour: z.boolean().default(false),
  /** Its prices are advisory, and not those that settle. */
  preliminary: z.boolean().default(false),
});

const profile = z.strictObject({
  iso: z.string(),
  timezone: z.string(),
  repeatedMarks: z.array(z.string()).default([]),
  /** Each captures the message of an error reply. */
  errorReplies: z.array(pattern).default([]),
  /** What the title lines, the file's name or its market column say about all of it. */
  clues: z
    .array(
      z.strictObject({
        in: z.enum(['title', 'name', 'market']),
        pattern,
        market: market.optional(),
        minutes: minutes.optional(),
        preliminary: z.boolean().optional(),
      }),
    )
    .default([]),
  layouts: z.array(layout),
});

export const PROFILES = ISO_DATA.map((data) => profile.parse(data));

export interface PriceColumn {
  field: Field;
  component?: Component;
  market?: Market;
  /** Set where each hour has a column of its own. */
  hour?: number;
}

function priceColumns({ prices }: z.output<typeof layout>): PriceColumn[] {
  if (prices === 'hours') return HOURS.slice(0, 24).map((hour) => ({ field: hourField(hour), hour }));
  return prices.map(({ headers, optional, ...meaning }) => ({
    field: { name: headers[0], type: 'decimal', headers, mayBeAbsent: optional, mayBeBlank: true },
    ...meaning,
  }));
}

/** Every ISO's layouts, in the order in which they are tried. A field is named by its header, for messages. */
export const ISO_LAYOUTS = PROFILES.flatMap(({ layouts, ...shared }) =>
  layouts.map((own) => {
    const roles = new Map(
      Object.entries(own.columns).map(([role, headers]): [ColumnUse, Field] => [
        role as ColumnUse,
        { name: headers[0], headers, ...ROLES[role as ColumnUse] },
      ]),
    );
    const prices = priceColumns(own);
    return { ...shared, ...own, roles, prices, fields: [...roles.values(), ...prices.map(({ field }) => field)] };
  }),
);

export type IsoLayout = (typeof ISO_LAYOUTS)[number];
