import type { PriceName } from './prices.ts';
import type { Lack } from './value.ts';

/** A published price that nothing has replaced. */
export interface StandingQuote {
  /** An instant. */
  start: number;
  seconds: number;
  price: string;
  /** The usual length of its series' intervals. Each length is a series of its own. */
  minutes: number;
}

/** All that stands for one hour, by length and then time. Quotes may repeat, overlap, or leave part of it uncovered. */
export interface QuotedHour<Quote = StandingQuote> {
  start: number;
  quotes: Quote[];
}

/** A lack here means that the name fits more than one node. An hour that is not stored has no quotes. */
export interface NodeQuotes<Quote = StandingQuote> {
  ofHour(day: number, hour: number): QuotedHour<Quote> | Lack;
  ofHourAt(instant: number): QuotedHour<Quote> | Lack;
}

/** The stored prices with no arithmetic done on them, for the twin to do its own. */
export type Quotes = (name: PriceName) => NodeQuotes;
