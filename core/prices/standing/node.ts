import type { PriceName } from '../../engine/formulas/prices.ts';
import { Lack } from '../../engine/formulas/value.ts';
import { quoted } from '../../base/problem.ts';
import { timezoneOfIso } from '../iso-data.ts';
import type { Component, Minutes } from '../series.ts';
import { impliedEnergy } from './energy.ts';
import type { Imported, KnownSeries, Snapshot } from './snapshot.ts';

/** What a node's name stands for in the store. */
export interface StoredNode {
  /** Empty if only the wide layout has the name, or nothing does. */
  iso: string;
  timezone: string | undefined;
  series: KnownSeries[];
}

/** Rows of the wide layout join an ISO's by their ordinal hour, so the ISO's clock counts wherever one is known. */
export function findNode(snapshot: Snapshot, node: string, chosen: string | undefined): StoredNode | Lack {
  const series = snapshot.seriesOf(node).filter(({ iso }) => iso === '' || iso === (chosen ?? iso));
  const isos = chosen === undefined ? [...new Set(series.flatMap(({ iso }) => iso || []))].sort() : [chosen];
  if (isos.length > 1) return new Lack(`${isos.join(' and ')} each have a node ${quoted(node)}, and no ISO is chosen`);
  const [iso = ''] = isos;
  const own = timezoneOfIso(iso);
  const timezones = own ? [own] : [...new Set(series.flatMap((of) => snapshot.timezonesOf(of)))].sort();
  if (timezones.length < 2) return { iso, timezone: timezones.at(0), series };
  return new Lack(`the prices of ${quoted(node)} were imported in different time zones (${timezones.join(', ')})`);
}

const SHORTEST_FIRST: readonly Minutes[] = [5, 15, 60];

/** For each length of interval that has prices on a day, from the shortest, all that was published. */
export function publishedOn(snapshot: Snapshot, node: StoredNode, name: PriceName, day: number): Imported[][] {
  return SHORTEST_FIRST.map((minutes) => {
    const seriesOf = (component: Component): KnownSeries[] =>
      node.series.filter((of) => of.minutes === minutes && of.market === name.market && of.component === component);
    const publicationsOf = (component: Component): Imported[] =>
      seriesOf(component).flatMap((of) => snapshot.publications(of, day));
    const published = publicationsOf(name.component);
    if (name.component !== 'energy') return published;
    const [total, energy] = [seriesOf('total'), seriesOf('energy')].map((all) => all.find(({ iso }) => iso !== ''));
    const totals = total ? snapshot.publicationsWithout(total, energy, day) : [];
    return [...published, ...totals.flatMap((of) => impliedEnergy(of, publicationsOf))];
  }).filter((publications) => publications.length > 0);
}
