import type { Sheet } from '../present/output/sheet.ts';
import { ADVICE, counted, quoted, refuse } from '../base/problem.ts';
import type { Db } from '../store/workspace.ts';
import { IntList } from '../base/tables/arrays.ts';
import { numbersFromTexts } from '../base/tables/numbers.ts';
import { TextBuilder } from '../base/tables/text-builder.ts';
import { dayOfIso, isoDate } from '../base/values/days.ts';
import { Zone } from '../base/values/zone.ts';
import { leadingOf, resolveDay, type Publication } from './resolve.ts';
import { seriesTitle, type Component, type Market, type Minutes } from './series.ts';
import { createdText, HOURS, wideSheet } from './wide.ts';

export interface Selection {
  component: Component;
  market?: Market;
  interval?: Minutes;
  iso?: string;
  nodes: string[];
  from?: string;
  to?: string;
}

/** The chosen publications, for one node and day at a time, in that order. */
function* chosenDays(
  db: Db,
  { component, market, interval, iso, nodes, from, to }: Selection,
): Generator<Publication[]> {
  const rows = db
    .prepare<[object], Publication>(
      `SELECT * FROM price_publications
       WHERE component = :component AND market = coalesce(:market, market) AND minutes = coalesce(:interval, minutes)
         AND iso IN (coalesce(:iso, iso), '') AND day BETWEEN coalesce(:from, day) AND coalesce(:to, day)
         ${nodes.length > 0 ? 'AND node IN (SELECT value FROM json_each(:nodes))' : ''}
       ORDER BY node, day, id`,
    )
    .iterate({
      component,
      market: market ?? null,
      interval: interval ?? null,
      iso: iso ?? null,
      nodes: JSON.stringify(nodes),
      from: from ? dayOfIso(from) : null,
      to: to ? dayOfIso(to) : null,
    });
  const day: Publication[] = [];
  for (const row of rows) {
    if (day.length > 0 && (row.node !== day[0].node || row.day !== day[0].day)) yield day.splice(0);
    day.push(row);
  }
  if (day.length > 0) yield day;
}

/** How to tell two publications apart, if they are of different series. */
function remedyBetween(a: Publication, b: Publication): string | undefined {
  if (a.market !== b.market) return ADVICE.oneMarket;
  if (a.iso !== b.iso && a.iso !== '' && b.iso !== '') return ADVICE.oneIso;
  return a.minutes === b.minutes ? undefined : ADVICE.oneInterval;
}

function refuseMixed(publications: readonly Publication[], leading: Publication): void {
  for (const other of publications) {
    const remedy = remedyBetween(leading, other);
    if (remedy === undefined) continue;
    refuse({
      code: 'prices.mixed',
      cause: `${quoted(leading.node)} has both ${seriesTitle(leading)} and ${seriesTitle(other)} prices on ${isoDate(leading.day)}, and one row cannot hold the two.`,
      remedy,
    });
  }
}

export interface Exported {
  sheet: Sheet;
  counts: { rows: number; conflicts: number; gaps: number; incomplete: number };
  warnings: string[];
}

/** The store's standing prices in the wide layout. */
export function exportPrices(db: Db, selection: Selection): Exported {
  const [created, nodes, ...hours] = Array.from({ length: HOURS.length + 2 }, () => new TextBuilder());
  const days = new IntList();
  const states = { ok: 0, none: 0, conflict: 0, gap: 0, incomplete: 0 };
  const zones = new Map<string, Zone>();
  const markets = new Set<Market>();
  const missing = new Set(selection.nodes);

  for (const publications of chosenDays(db, selection)) {
    const leading = leadingOf(publications);
    refuseMixed(publications, leading);
    let newest: Publication | undefined;
    for (const [index, { state, price, standing }] of resolveDay(publications).entries()) {
      states[state]++;
      hours[index].add(price);
      for (const { of } of standing) if (price !== '' && of.created > (newest?.created ?? -Infinity)) newest = of;
    }
    newest ??= publications.reduce((a, b) => (b.created > a.created ? b : a));
    const zone = zones.get(newest.timezone) ?? new Zone(newest.timezone);
    zones.set(zone.name, zone);
    created.add(createdText(newest.iso === '' ? newest.created : newest.created - (newest.created % 1000), zone));
    nodes.add(leading.node);
    days.push(leading.day);
    markets.add(leading.market);
    missing.delete(leading.node);
  }

  const warnings = [
    days.length === 0 && 'No stored prices fit this choice, so the file has only its header.',
    days.length > 0 && missing.size > 0 && `No prices fit for ${[...missing].map(quoted).join(', ')}.`,
    markets.size > 1 && `Some rows are day-ahead and some real-time. ${ADVICE.oneMarket}`,
    states.conflict > 0 && `${counted(states.conflict, 'hour is', 'hours are')} blank because of a conflict.`,
    states.incomplete > 0 && `${counted(states.incomplete, 'hour is', 'hours are')} the mean of only some intervals.`,
  ];
  const columns = [
    created.finish(),
    nodes.finish(),
    { kind: 'date', values: days.view() } as const,
    ...hours.map((texts) => numbersFromTexts(texts.finish())),
  ];
  return {
    sheet: wideSheet(
      columns.map((data) => ({ data })),
      days.length,
    ),
    counts: { rows: days.length, conflicts: states.conflict, gaps: states.gap, incomplete: states.incomplete },
    warnings: warnings.filter((warning) => warning !== false),
  };
}
