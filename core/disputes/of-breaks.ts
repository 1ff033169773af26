import { impactsOf, moneyAt } from '../breaks/board/impact.ts';
import { suspicionsOf } from '../breaks/causes/find.ts';
import { bySide, type Section } from '../breaks/findings.ts';
import { citationsOf, fieldLines, rowsOf, valueAt } from '../breaks/rows.ts';
import { findingsOf, idOf, leadOf, type Found } from '../breaks/worklist.ts';
import { quoted, refuse } from '../problem.ts';
import { SIDES } from '../results/pairs.ts';
import { cellText } from '../tables/column.ts';
import { Exact, money } from '../values/decimal.ts';
import { showName } from '../values/display.ts';
import { checkSize, type Dossier, type DossierColumn } from './dossier.ts';

/** Statuses as the other party would say them. */
const FINDINGS = new Map([
  ['unmatched_internal', 'Missing from your records'],
  ['partial', 'Missing from your records'],
  ['unmatched_external', 'Missing from our records'],
  ['key_collision', 'Several rows for one key'],
  ['missing_value', 'A figure is blank'],
  ['invalid', 'Unreadable row'],
]);

const findingText = (status: string): string => FINDINGS.get(status) ?? showName(status.replace(/_break$/, ' differs'));

/** Every counterparty that the rows name. Where the model has no such field, it is whoever sends the matcher's files. */
function partiesOf(section: Section, own: readonly number[]): string[] {
  const { counterparty, matcher } = section.shape;
  const named = SIDES.filter((side) => section.findings[side].table.columns.has(counterparty ?? '')).flatMap((side) =>
    rowsOf(section, side, own).map((row) => valueAt(section, side, counterparty, row)),
  );
  return named.length > 0 ? named : [matcher.name];
}

type Cell = DossierColumn & { text: string; isMarked?: boolean };

function cellsOfPair(section: Section, rows: Record<'master' | 'matcher', number | undefined>): Cell[] {
  return fieldLines(section, rows).flatMap(({ name, master, matcher, isNumber, verdict, gap, allowed }): Cell[] => {
    const [title, type] = [showName(name), isNumber ? 'decimal' : 'text'] as const;
    const isShared = name !== 'id' && !section.shape.compare.some((one) => one.name === name);
    if (isShared && (master === matcher || rows.master === undefined || rows.matcher === undefined))
      return [{ title, type, text: master || matcher }];
    const isMarked = verdict === 'differs' && allowed !== undefined;
    return [
      { title: `${title}, ours`, type, text: master, isMarked },
      { title: `${title}, yours`, type, text: matcher, isMarked },
      ...(isMarked && gap !== undefined ? [{ title: `${title}, difference`, type, text: gap }] : []),
    ];
  });
}

function linesOf(found: Found, own: readonly number[]): Cell[][] {
  const { section, findings } = leadOf(found);
  const suspicions = suspicionsOf(section);
  return own.flatMap((finding) => {
    const cause = suspicions.list[suspicions.of[finding]]?.cause;
    const rows = bySide((side) => rowsOf(section, side, [finding]));
    const count = Math.max(rows.master.length, rows.matcher.length);
    return Array.from({ length: count }, (_, place): Cell[] => [
      { title: 'Item', type: 'text', text: idOf(found).slice(0, 8) },
      { title: 'Finding', type: 'text', text: findingText(cellText(findings.status, finding)) },
      { title: 'Likely cause', type: 'text', text: showName(cause ?? '') },
      // Rows that merely share a key are not each other's counterparts, so no gap is shown between them.
      ...cellsOfPair(
        section,
        bySide((side) => rows[side].at(place)),
      )
        .filter(({ title }) => count === 1 || !title.endsWith(', difference'))
        .map((cell) => ({ ...cell, isMarked: cell.isMarked && count === 1 })),
      { title: 'Amount', type: 'money', text: (place === 0 && moneyAt(findings.impact, finding)) || '' },
    ]);
  });
}

/** Every column that some line fills, each after the one that it follows there. */
function columnsOf(lines: readonly Cell[][]): DossierColumn[] {
  const columns: DossierColumn[] = [];
  for (const line of lines) {
    let place = -1;
    for (const { title, type } of line) {
      const known = columns.findIndex((column) => column.title === title);
      if (known < 0) columns.splice(++place, 0, { title, type });
      else [place, columns[known].type] = [known, columns[known].type === type ? type : 'text'];
    }
  }
  return columns.filter(({ title }) =>
    lines.some((line) => line.some((cell) => cell.title === title && cell.text !== '')),
  );
}

export function dossierOfBreaks(breaks: readonly Found[]): Dossier {
  checkSize(breaks.length);
  const all = breaks.map((found) => ({ found, section: leadOf(found).section, own: findingsOf(found) }));
  const citations = all.flatMap(({ section, own }) => citationsOf(section, own));
  checkSize(citations.length);
  const parties = [...new Set(all.flatMap(({ section, own }) => partiesOf(section, own)))];
  if (parties.length > 1) {
    refuse({
      code: 'dispute.parties',
      cause: `These breaks are of several counterparties (${parties.slice(0, 5).map(quoted).join(', ')}), and none may see another's rows.`,
      remedy: 'Make one package for each.',
    });
  }
  const lines = all.flatMap(({ found, own }) => linesOf(found, own));
  const columns = columnsOf(lines);
  const amounts = breaks.map(({ list, one }) => moneyAt(impactsOf(list.breaks), one));
  return {
    party: parties[0] || 'an unnamed counterparty',
    subject: 'breaks',
    items: breaks.map(idOf),
    amount: money(amounts.reduce((sum, amount) => sum.plus(amount ?? 0), new Exact(0))),
    basis: `Each amount is the value by your records less the value by ours, with a missing row as zero.${amounts.includes(null) ? ' An item without an amount could not be valued, and adds nothing.' : ''}`,
    columns,
    rows: lines.map((line) => {
      const cells = columns.map(({ title }) => line.find((cell) => cell.title === title));
      return { cells: cells.map((cell) => cell?.text ?? ''), marked: cells.map((cell) => cell?.isMarked === true) };
    }),
    citations: citations.map(({ side, origin, line }) => ({
      whose: side === 'master' ? 'Ours' : 'Yours',
      origin,
      line,
    })),
  };
}
