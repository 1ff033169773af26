import { cellText } from '../base/tables/column.ts';
import { bigUnits } from '../base/tables/numbers.ts';
import type { Db } from '../store/workspace.ts';
import { billRows, knownIssues, versionsOf } from './bill-issues.ts';
import { itemOfNode } from './bill-items.ts';
import { billingDateOf } from './bill-lines.ts';
import { isPosted, type Book } from './book.ts';
import { controlsOf } from './controls.ts';
import { openPack } from './load.ts';
import { periodOfDay, periodText } from './periods.ts';

/** Cents of one billing line item, charges positive. Periods are `YYYY-MM`. */
export interface ItemTotal {
  /** The customer account at PJM. */
  customer: string;
  item: string;
  cycle: string;
  account: string;
  accrualPeriod: string;
  glPeriod: string;
  cents: bigint;
}

export interface ItemTotals {
  /** The issues that stand, posted or not. `billPeriod` is the month of the bill; `glPeriod` is when it was due. */
  billed: (ItemTotal & { billPeriod: string })[];
  posted: ItemTotal[];
}

/** Adds up the parts that are alike in all but their cents. */
function addedUp<Part extends ItemTotal>(parts: readonly Part[]): Part[] {
  const groups = Map.groupBy(parts, (part) => JSON.stringify({ ...part, cents: 0 }));
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, alike]) => ({ ...alike[0], cents: alike.reduce((sum, { cents }) => sum + cents, 0n) }));
}

/** What PJM's bills say, and what the ledger has posted of them, by item, accrual period and GL period. */
export async function itemTotalsOf(db: Db, book: Book): Promise<ItemTotals> {
  const { history, lines } = book;
  const issues = await knownIssues(history, (entry) => openPack(db, entry));
  const standing = versionsOf(issues, controlsOf(history).cycles).map((versions) => versions[versions.length - 1]);
  const billed = standing
    .filter(({ isDropped }) => !isDropped)
    .map((line) => ({
      ...itemOfNode(line.node),
      cycle: line.cycle,
      account: line.account,
      accrualPeriod: periodText(periodOfDay(line.day)),
      glPeriod: periodText(line.duePeriod),
      billPeriod: billingDateOf(line).slice(0, 7),
      cents: line.increment,
    }));
  const postedRows = billRows(lines).filter((row) => isPosted(book, row));
  const posted = Array.from(postedRows, (row) => ({
    ...itemOfNode(cellText(lines.node, row)),
    cycle: cellText(lines.cycle, row),
    account: cellText(lines.account, row),
    accrualPeriod: periodText(periodOfDay(lines.day[row])),
    glPeriod: periodText(book.period[row]),
    cents: bigUnits(book.delta, row),
  }));
  return { billed: addedUp(billed), posted: addedUp(posted) };
}
