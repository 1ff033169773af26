import type { DateOrder } from '../../base/values/date-text.ts';
import type { Seasons } from '../../base/values/contract-text.ts';
import type { Holiday } from '../../base/values/holidays.ts';
import type { DecimalMark } from '../../base/values/number-text.ts';
import type { FieldType } from '../../base/tables/column.ts';

/** How one typed column is got from a file. */
export interface Field {
  name: string;
  type: FieldType;
  /** Its earlier names. */
  formerly?: readonly string[];
  /** Accepted headers; the field's name by default. */
  headers?: string[];
  /** The column may be absent. */
  mayBeAbsent?: boolean;
  mayBeBlank?: boolean;
  /** Every row's text, for a file that has no such column. */
  constant?: string;
  /** It is worked out from the row's other fields, once they are typed. */
  formula?: string;
  /** The decimal places that a formula's result is rounded to. */
  places?: number;
  mapping?: Readonly<Record<string, string>>;
  /** A code that may be a whole number, and so may have been through a spreadsheet or pandas as one. */
  mayBeNumber?: boolean;
  pattern?: string;
  values?: readonly string[];
  factor?: string;
  /** For an hour, the date field whose day it is in. For a contract, the trade date. */
  of?: string;
  seasons?: Seasons;
  /** For a contract with a trade date, the weekdays that are no business days. */
  holidays?: readonly Holiday[];
  count?: 'ordinal' | 'clock';
  instant?: 'start' | 'end';
  /** Instants with no offset are in UTC, and not local. */
  utc?: boolean;
  /** False keeps it out of a run's outputs. */
  output?: boolean;
}

/** Whether a field waits for a formula: its own, or that of the date that it is `of`. */
export const isLate = ({ formula, of, instant }: Field, fields: readonly Field[]): boolean =>
  formula !== undefined || (!instant && fields.some((other) => other.name === of && other.formula !== undefined));

export const readsColumn = ({ constant, formula }: Field): boolean => constant === undefined && formula === undefined;

export interface ReadOptions {
  encoding?: string;
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
  sheet?: string;
  records?: string;
}

/** One way in which a source's files are laid out. All of a source's layouts have the same fields, of the same types. */
export interface Layout extends ReadOptions {
  name: string;
  /** File names that it is for, with `*` and `?`. Without this it is for any file whose headers fit. */
  file?: string;
  fields: Field[];
  /** The field that numbers the versions of a row. */
  version?: string;
}

export interface TableSpec {
  /** Tried in order. */
  layouts: Layout[];
  timezone: string;
  /** An amount that is marked with another currency refuses its file. */
  onlyDollars?: boolean;
}
