import { impactsOf, moneyAt } from '../../recon/review/grid/impact.ts';
import { isBlank } from '../../base/tables/column.ts';
import { suspicionsOf } from '../../recon/causes/find.ts';
import { citationsOf } from '../../recon/breaks/rows.ts';
import { idOf } from '../../recon/queue/worklist.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { linesOf, type Line } from './break-lines.ts';
import type { Claimable } from './claimable.ts';
import { checkSize, type CalculatedItem, type Dossier, type DossierColumn } from './dossier.ts';
import type { Item } from './parties.ts';

/** Every column that some line fills, each after the one that it follows there. */
function columnsOf(lines: readonly Line[]): DossierColumn[] {
  const columns: DossierColumn[] = [];
  for (const { cells } of lines) {
    let place = -1;
    for (const { title, type } of cells) {
      const known = columns.findIndex((column) => column.title === title);
      if (known < 0) columns.splice(++place, 0, { title, type });
      else [place, columns[known].type] = [known, columns[known].type === type ? type : 'text'];
    }
  }
  return columns.filter(({ title }) =>
    lines.some(({ cells }) => cells.some((cell) => cell.title === title && cell.text !== '')),
  );
}

const basisOf = (lines: readonly Line[], amounts: readonly (string | null)[]): string =>
  [
    'Each amount is the value by your records less the value by ours, with a missing row as zero.',
    amounts.includes(null) && 'An item without an amount could not be valued, and adds nothing.',
    lines.some(({ isTotal }) => isTotal) && "A group's totals come before its rows, with prices as weighted means.",
    lines.some(({ isBookout }) => isBookout) &&
      "Where a side's quantities add to zero there is no mean, and each price is net value over our gross quantity.",
  ]
    .filter(Boolean)
    .join(' ');

/** A break that is not cleared has a stored cause only if it was calculated. */
function calculatedOf({ section, own }: Item): CalculatedItem[] {
  const [{ shape, exceptions }, { list, of: suspected }] = [section, suspicionsOf(section)];
  return own
    .filter((one) => !isBlank(exceptions.lastCause, one))
    .map((one) => ({
      run: exceptions.run[one],
      matcher: shape.name,
      line: exceptions.line[one],
      suspicion: list[suspected[one]],
    }));
}

export function dossierOfBreaks({ party, items }: Claimable): Dossier {
  const citations = items.flatMap(({ section, own }) => citationsOf(section, own));
  checkSize(citations.length);
  const lines = items.flatMap(linesOf);
  const columns = columnsOf(lines);
  const amounts = items.map(({ found: { list, one } }) => moneyAt(impactsOf(list.breaks), one));
  return {
    party,
    subject: 'breaks',
    items: items.map(({ found }) => idOf(found)),
    amount: money(amounts.reduce((sum, amount) => sum.plus(amount ?? 0), new Exact(0))),
    basis: basisOf(lines, amounts),
    calculated: items.flatMap(calculatedOf),
    columns,
    rows: lines.map(({ cells: own, isTotal }) => {
      const cells = columns.map(({ title }) => own.find((cell) => cell.title === title));
      return {
        cells: cells.map((cell) => cell?.text ?? ''),
        marked: cells.map((cell) => cell?.isMarked === true),
        isTotal,
      };
    }),
    citations: citations.map(({ side, origin, line }) => ({
      whose: side === 'master' ? 'Ours' : 'Yours',
      origin,
      line,
    })),
  };
}
