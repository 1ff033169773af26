import { Fraction } from '../../base/values/fraction.ts';
import { placesOf } from '../../base/values/units.ts';
import { subtractsCongestion } from '../iso-data.ts';
import { PointWriter } from '../point-writer.ts';
import { decodePoints, type Point } from '../points.ts';
import type { Component } from '../series.ts';
import type { Imported } from './snapshot.ts';

/** Each total less a part of it, taken from the total's own line where the part is there too. */
function less(totals: readonly Point[], part: Imported): Point[] {
  const byStart = Map.groupBy(decodePoints(part), ({ start }) => start);
  const isAdded = part.component === 'congestion' && subtractsCongestion(part.iso);
  return totals.flatMap((total) => {
    const rivals = (byStart.get(total.start) ?? []).filter(({ seconds }) => seconds === total.seconds);
    const beside = rivals.find(({ line }) => line === total.line);
    return [...new Set((beside ? [beside] : rivals).map(({ price }) => price))].map((price) => {
      const [whole, share] = [Fraction.ofText(total.price), Fraction.ofText(price)];
      const rest = isAdded ? whole.plus(share) : whole.minus(share);
      return { ...total, price: rest.text(Math.max(placesOf(total.price), placesOf(price))) };
    });
  });
}

/** The energy price of a file that has none: its total less its other parts. It ranks as that file's prices do. */
export function impliedEnergy(total: Imported, publicationsOf: (component: Component) => Imported[]): Imported[] {
  const [congestion, loss, ghg] = (['congestion', 'loss', 'ghg'] as const).map((component) =>
    publicationsOf(component).find(
      (of) => of.table === total.table && of.day === total.day && of.version === total.version,
    ),
  );
  if (!congestion || !loss) return [];
  const points = [congestion, loss, ...(ghg ? [ghg] : [])].reduce(less, decodePoints(total));
  const writer = new PointWriter();
  writer.begin(total.minutes);
  for (const { price, start, seconds, line } of points) writer.addText(price, start, seconds, line);
  return [{ ...total, component: 'energy', ...writer.finish(total.hours) }];
}
