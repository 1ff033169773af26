import { moneyAt } from '../../recon/review/grid/impact.ts';
import { suspicionsOf } from '../../recon/causes/find.ts';
import { bySide, type Section } from '../../recon/breaks/exceptions.ts';
import { fieldLines, rowsOf } from '../../recon/breaks/rows.ts';
import { totalsOf } from '../../recon/causes/totals.ts';
import { idOf } from '../../recon/queue/worklist.ts';
import type { Comparison, Side } from '../../engine/models/plan-types.ts';
import { cellText } from '../../base/tables/column.ts';
import { showName, showNumber } from '../../base/values/display.ts';
import type { DossierColumn } from './dossier.ts';
import type { Item } from './parties.ts';

/** Statuses as the other party would say them. */
const FINDINGS = new Map([
  ['unmatched_internal', 'Missing from your records'],
  ['partial', 'Missing from your records'],
  ['unmatched_external', 'Missing from our records'],
  ['key_collision', 'Several rows for one key'],
  ['missing_value', 'A figure is blank'],
  ['invalid', 'Unreadable row'],
]);

const exceptionText = (status: string): string =>
  FINDINGS.get(status) ?? showName(status.replace(/_break$/, ' differs'));

export type Cell = DossierColumn & { text: string; isMarked?: boolean };

export interface Line {
  cells: Cell[];
  isTotal: boolean;
  isBookout?: boolean;
}

const words = (title: string, text: string): Cell => ({ title, type: 'text', text });

/** Gaps are shown only between figures that stand against each other. */
function cellsOf(
  section: Section,
  rows: Record<Side, number | undefined>,
  showsGaps: boolean,
  totals?: (comparison: Comparison) => Record<Side, string>,
): Cell[] {
  const fields = fieldLines(section, rows, totals).filter(({ name }) => !totals || name !== 'id');
  return fields.flatMap(({ name, master, matcher, isNumber, verdict, gap }): Cell[] => {
    const [title, type] = [showName(name), isNumber ? 'decimal' : 'text'] as const;
    const isShared = name !== 'id' && !section.shape.compare.some((one) => one.name === name);
    if (isShared && (master === matcher || rows.master === undefined || rows.matcher === undefined))
      return [{ title, type, text: master || matcher }];
    const isMarked = showsGaps && verdict === 'differs' && !isShared && master !== '' && matcher !== '';
    return [
      { title: `${title}, ours`, type, text: master, isMarked },
      { title: `${title}, yours`, type, text: matcher, isMarked },
      ...(isMarked && gap !== undefined ? [{ title: `${title}, difference`, type, text: gap }] : []),
    ];
  });
}

function totalLine(section: Section, rows: Record<Side, number[]>, status: string): Line {
  const { compare, impact, hasLegs } = section.shape;
  const wasSummed = status !== 'key_collision' && !hasLegs;
  // Unless a pass added them up, the second factor of the dollars may be a price, which has no total.
  const hasTotal = ({ name, weightedBy }: Comparison): boolean =>
    wasSummed || weightedBy !== undefined || impact.indexOf(name) < 1 || compare.some((one) => one.weightedBy === name);
  const totals = new Map(compare.filter(hasTotal).map((one) => [one, totalsOf(section, one, rows)]));
  const cells = cellsOf(
    section,
    bySide((side) => rows[side].at(0)),
    wasSummed,
    (comparison) => bySide((side) => totals.get(comparison)?.[side] ?? ''),
  );
  const counts = bySide((side) => showNumber(rows[side].length));
  return {
    cells: [words('Rows', `Totals of ${counts.master} ours, ${counts.matcher} yours`), ...cells],
    isTotal: true,
    isBookout: totals.values().some(({ isBookout }) => isBookout),
  };
}

/** A line for each of a break's exceptions. That of a group holds each side's totals, and its rows follow. */
export function linesOf({ found, section, own }: Item): Line[] {
  const { exceptions } = section;
  const suspicions = suspicionsOf(section);
  const item = words('Item', idOf(found).slice(0, 8));
  return own.flatMap((exception) => {
    const status = cellText(exceptions.status, exception);
    const rows = bySide((side) => rowsOf(section, side, [exception]));
    const count = Math.max(rows.master.length, rows.matcher.length);
    const lines = Array.from({ length: count }, (_, place): Line => {
      const pair = bySide((side) => rows[side].at(place));
      return { cells: cellsOf(section, pair, count === 1), isTotal: false };
    });
    const [first, ...rest] = count > 1 ? [totalLine(section, rows, status), ...lines] : lines;
    const cells: Cell[] = [
      item,
      words('Finding', exceptionText(status)),
      words('Likely cause', showName(suspicions.list[suspicions.of[exception]]?.cause ?? '')),
      ...first.cells,
      { title: 'Amount', type: 'money', text: moneyAt(exceptions.impact, exception) ?? '' },
    ];
    return [{ ...first, cells }, ...rest.map((line) => ({ ...line, cells: [item, ...line.cells] }))];
  });
}
