import type { Fraction } from '../../base/values/fraction.ts';
import { Lack } from './value.ts';

export const MARKETS = ['da', 'rt'] as const;
export const COMPONENTS = ['total', 'energy', 'congestion', 'loss', 'ghg', 'energy-weighted'] as const;

export interface PriceName {
  /** A code. */
  node: string;
  market: (typeof MARKETS)[number];
  component: (typeof COMPONENTS)[number];
}

/** A node's prices of one market and component. A price that is not stored, incomplete or in conflict is a lack. */
export interface NodePrices {
  /** The standing price of an ordinal hour of the ISO's own day: the hourly one, else its intervals' rounded mean. */
  ofHour(day: number, hour: number): Fraction | Lack;
  /** The same, for the hour that holds an instant. */
  ofHourAt(instant: number): Fraction | Lack;
  /** The exact mean over part or all of one hour, from the shortest intervals that are stored for that hour. */
  over(instant: number, seconds: number): Fraction | Lack;
  /**
   * A short cut: the sum of `over` for each equal part of the hour from an instant, times that part's whole-number
   * weight. It may decline.
   */
  weighted?(instant: number, weights: Float64Array): Fraction | undefined;
}

/** The stored prices as of one moment, which is all that a formula knows of the workspace. */
export type Prices = (name: PriceName) => NodePrices;

const none = (): Lack => new Lack('no prices are stored');

export const NO_PRICES: Prices = () => ({ ofHour: none, ofHourAt: none, over: none });
