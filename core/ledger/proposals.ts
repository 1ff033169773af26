import { counted, refuse } from '../base/problem.ts';
import type { Change } from '../store/audit.ts';
import { BLANK, cellText } from '../base/tables/column.ts';
import { entriesWhere } from '../base/tables/entries.ts';
import { bigUnits } from '../base/tables/numbers.ts';
import { showMoney } from '../base/values/display.ts';
import { postedRows, rowsIn } from './balance.ts';
import { chosenAccount, itemOfNode, OTHER_ITEMS } from './bill-items.ts';
import { billLineAt, isLate, underControls } from './bill-lines.ts';
import type { Book } from './book.ts';
import { changed, controlsOf } from './controls.ts';
import { entriesOf, record, type Details, type Entry, type History } from './history.ts';
import type { Lines } from './lines.ts';
import { once, periodOfDay } from './periods.ts';
import { isAlert, wholeCents } from './steps.ts';
import type { Cycle, Controls, ControlChange } from './control-types.ts';

type Proposal = Details['ledger.propose'];

const differences = (pairs: [name: string, before: string | number | undefined, after: string | number][]): string[] =>
  pairs
    .filter(([, before, after]) => before !== after)
    .map(([name, before, after]) => (before === undefined ? `${name} ${after}` : `${name} from ${before} to ${after}`));

function pairDifferences(
  named: (key: string) => string,
  now: [string, string][],
  wanted: [string, string][] = [],
): string[] {
  const before = new Map(now);
  return differences(
    [...new Map(wanted)].map(([key, value]) => [named(key), before.get(key) ?? 'none', value || 'none']),
  );
}

/** The change in words; empty if it changes nothing. */
function summaryOf(controls: Controls, change: ControlChange): string {
  if (change.control === 'materiality') {
    return differences([['Materiality', showMoney(controls.materiality), showMoney(change.materiality)]]).join('');
  }
  if (change.control === 'adjustments') {
    const [before, after] = [controls, change].map(({ adjustmentMonths: months }) =>
      months === null ? "each cycle's own" : counted(months, 'month'),
    );
    return differences([["Window for bills' adjustments", before, after]]).join('');
  }
  if (change.control === 'items') {
    const named = (item: string) => `GL account of ${item === OTHER_ITEMS ? 'other items' : `item ${item}`}`;
    return pairDifferences(named, controls.itemAccounts, change.itemAccounts).join('; ');
  }
  if (change.control === 'accounts') {
    const whose = (party: string) => (party === OTHER_ITEMS ? 'other parties' : party);
    return [
      ...differences([['Payable account', controls.payableAccount, change.payableAccount ?? controls.payableAccount]]),
      ...pairDifferences((node) => `Cost centre of ${node}`, controls.costCentres, change.costCentres),
      ...pairDifferences((party) => `GL account of ${whose(party)}`, controls.partyAccounts, change.partyAccounts),
      ...pairDifferences((party) => `Payable account of ${whose(party)}`, controls.partyPayables, change.partyPayables),
    ].join('; ');
  }
  const before = controls.cycles.find(({ cycle }) => cycle === change.cycle);
  const terms = differences([
    ['window in days', before?.windowDays, change.windowDays],
    ['account', before?.account, change.account],
    ['period offset in days', before?.offsetDays, change.offsetDays],
  ]);
  return terms.length === 0 ? '' : `${before ? 'Cycle' : 'New cycle'} ${change.cycle}: ${terms.join(', ')}`;
}

const EFFECTS = {
  inside: 'would have come inside the window, with no approval needed',
  outside: 'would have fallen outside the window and been held',
  periods: 'would have been due in another GL period',
  accounts: 'would have gone to another account',
  invalid: 'were kept as invalid, and must be imported again to count',
};

function effectText(lines: string, counts: Partial<Record<keyof typeof EFFECTS, number>>): string {
  const found = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([effect, count]) => `${count} ${EFFECTS[effect as keyof typeof EFFECTS]}`);
  return `Of ${lines}, ${found.join('; ') || 'none would have differed'}.`;
}

const hasWindow = ({ seq, window }: Lines, row: number): boolean => seq[row] > 0 && window[row] !== BLANK;

function cycleEffect({ lines, history }: Book, terms: Cycle): string {
  const controls = controlsOf(history);
  const isOfCycle = entriesWhere(lines.cycle, (text) => text === terms.cycle);
  const isOfAccount = entriesWhere(lines.account, (text) => text === terms.account);
  const periodOf = once(periodOfDay);
  let [all, invalid, inside, outside, periods, accounts] = [0, 0, 0, 0, 0, 0];
  for (let row = 0; row < lines.id.length; row++) {
    if (!isOfCycle[lines.cycle.codes[row]]) continue;
    all++;
    if (lines.fault.codes[row] !== 0) {
      invalid++;
      continue;
    }
    const age = lines.age[row];
    const isBilled = lines.bill.codes[row] !== 0;
    const isWindowed = hasWindow(lines, row) && !(isBilled && controls.adjustmentMonths !== null);
    if (isWindowed && age > lines.window[row] && age <= terms.windowDays) inside++;
    if (isWindowed && age <= lines.window[row] && age > terms.windowDays) outside++;
    if (periodOf(lines.day[row] + age + terms.offsetDays) !== lines.duePeriod[row]) periods++;
    const own = isBilled && chosenAccount(controls, itemOfNode(cellText(lines.node, row)).item, terms.cycle);
    if (!own && !isOfAccount[lines.account.codes[row]]) accounts++;
  }
  return effectText(counted(all, `past ${terms.cycle} line`), { inside, outside, periods, accounts, invalid });
}

function billEffect(book: Book, change: ControlChange): string {
  const { lines, history } = book;
  const rows = rowsIn(book, (state) => state !== 'replaced').filter((row) => lines.bill.codes[row] !== 0);
  const controls = changed(controlsOf(history), change);
  const found = { inside: 0, outside: 0, accounts: 0 };
  for (const row of rows) {
    const was = billLineAt(lines, row, hasWindow(lines, row));
    const then = underControls(was, controls);
    if (change.control === 'items') found.accounts += Number(then.account !== was.account);
    else if (isLate(was) !== isLate(then)) found[isLate(was) ? 'inside' : 'outside']++;
  }
  return effectText(counted(rows.length, 'past line of a bill', 'past lines of bills'), found);
}

export function effectOf(book: Book, change: ControlChange): string {
  if (change.control === 'cycles') return cycleEffect(book, change);
  if (change.control === 'adjustments' || change.control === 'items') return billEffect(book, change);
  if (change.control === 'accounts') return 'Journals already written stay as they are.';
  const [now, then] = [controlsOf(book.history).materiality, change.materiality]
    .map(wholeCents)
    .map(
      (limit) => postedRows(book).filter((row) => isAlert(book.lines, row, bigUnits(book.delta, row), limit)).length,
    );
  return `${counted(then, 'past revision')} would have raised an alert, against ${now} under the present setting.`;
}

export function proposalOf(book: Book, change: ControlChange): Proposal {
  const summary = summaryOf(controlsOf(book.history), change);
  if (summary === '') {
    refuse({ code: 'ledger.unchanged', cause: 'This would change nothing.', remedy: 'Give a new value.' });
  }
  const proposal = entriesOf(book.history, 'ledger.propose').length + 1;
  return { proposal, change, summary, effect: effectOf(book, change) };
}

export function openProposals(history: History): Entry<'ledger.propose'>[] {
  const decided = [...entriesOf(history, 'ledger.adopt'), ...entriesOf(history, 'ledger.decline')];
  const numbers = new Set(decided.map(({ detail }) => detail.proposal));
  return entriesOf(history, 'ledger.propose').filter(({ detail }) => !numbers.has(detail.proposal));
}

/** A proposal holds whole values, so adopting one that was worded against older controls could undo a later change. */
export function requireCurrent(history: History, { detail }: Entry<'ledger.propose'>): void {
  if (summaryOf(controlsOf(history), detail.change) === detail.summary) return;
  refuse({
    code: 'ledger.stale',
    cause: `What proposal ${detail.proposal} would change has itself changed since it was made.`,
    remedy: 'Reject it, and propose the change again.',
  });
}

export function adopt(writer: Change, { proposal, change, summary }: Proposal, reason: string): void {
  record(writer, 'ledger.adopt', { proposal, change, summary }, { reason });
}
