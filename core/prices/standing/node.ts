import type { PriceName } from '../../engine/formulas/prices.ts';
import { Lack } from '../../engine/formulas/value.ts';
import { quoted } from '../../base/problem.ts';
import { timezoneOfIso } from '../iso-data.ts';
import type { Component, Minutes } from '../series.ts';
import { impliedEnergy } from './energy.ts';
import type { DayRange, Imported, KnownSeries, Snapshot } from './snapshot.ts';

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

function publishedAt(snapshot: Snapshot, series: KnownSeries[], wanted: Component, days: DayRange): Imported[] {
  const read = new Map<Component, Imported[]>();
  const publicationsOf = (component: Component): Imported[] => {
    const own =
      read.get(component) ??
      series.flatMap((of) => (of.component === component ? snapshot.publications(of, days) : []));
    read.set(component, own);
    return own;
  };
  if (wanted !== 'energy') return publicationsOf(wanted);
  const [total, energy] = ['total', wanted].map((name) => series.find((of) => of.component === name && of.iso !== ''));
  const totals = total ? snapshot.publicationsWithout(total, energy, days) : [];
  return [...publicationsOf(wanted), ...totals.flatMap((of) => impliedEnergy(of, publicationsOf))];
}

/** All that was published for each of some days, parted by the length of its intervals, from the shortest. */
export function publishedOn(snapshot: Snapshot, node: StoredNode, name: PriceName, days: DayRange): Imported[][][] {
  const byLength = SHORTEST_FIRST.map((minutes) => {
    const series = node.series.filter((of) => of.minutes === minutes && of.market === name.market);
    return Map.groupBy(publishedAt(snapshot, series, name.component, days), ({ day }) => day);
  });
  return Array.from({ length: days[1] - days[0] + 1 }, (_, step) =>
    byLength.map((byDay) => byDay.get(days[0] + step)).filter((own) => own !== undefined),
  );
}
