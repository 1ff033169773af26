import { quoted } from '../../../base/problem.ts';
import { Exact, plain } from '../../../base/values/decimal.ts';
import { warnBriefly } from '../../rows/named-rows.ts';
import type { Row } from '../../rows/raw-table.ts';
import type { Segment } from './segments.ts';
import { addToList, isNumber, isoDay, noteCommon, numberText, rowOf, takesBack, type Scope } from './values.ts';

export const INVOICE_COLUMNS = [
  'invoice_number',
  'invoice_date',
  'line',
  'quantity',
  'unit',
  'unit_price',
  'charge_code',
  'charge_name',
  'charges',
  'charge_details',
  'taxes',
  'amount',
  'period_start',
  'period_end',
  'account',
  'esi_id',
  'meter',
  'seller',
  'buyer',
  'utility',
  'remit_to',
  'parties',
  'currency',
  'due_date',
  'invoice_type',
  'purpose',
  'invoice_charges',
  'invoice_total',
];

/** The columns of the other way to see an invoice, with a row for each charge. */
export const CHARGE_COLUMNS = [
  ...INVOICE_COLUMNS.filter(
    (column) => !/^(?:amount|charges|charge_details|taxes|invoice_(?:charges|total))$/.test(column),
  ),
  'charge_amount',
];

/** A charge that has a code of its own, and its segment. */
interface CodedCharge {
  scope: Scope;
  line: number;
}

/** IT105, where a price is for a hundred or a thousand units. */
const UNITS_A_PRICE = new Map([
  ['HP', '0.01'],
  ['TP', '0.001'],
]);

/** An amount of type N2 is in cents, unless its sender wrote the point after all. */
const dollars = (written = ''): string =>
  isNumber(written) && !written.includes('.') ? plain(new Exact(written).times('0.01')) : numberText(written);

/** The sum of the terms that are given. One that is no number stands for the sum, which is then invalid. */
function sum(...terms: (string | undefined)[]): string {
  const given = terms.filter((term): term is string => Boolean(term));
  const unreadable = given.find((term) => !isNumber(term));
  return unreadable ?? (given.length === 0 ? '' : plain(Exact.sum(...given)));
}

function itemOf([, line, quantity = '', unit, price = '', basis = '', , code]: string[]): Scope {
  const unreadable = [quantity, price].find((factor) => !isNumber(factor));
  const priced = unreadable ?? plain(new Exact(quantity).times(price).times(UNITS_A_PRICE.get(basis) ?? 1));
  return { line, quantity: numberText(quantity), unit, unit_price: numberText(price), charge_code: code, priced };
}

/** Adds a SAC to its line or summary, and gives it as a charge if it is billed under a code. */
function noteCharge(scope: Scope, elements: string[]): Scope | undefined {
  const [, kind, code, , ownCode, written] = elements;
  const amount = kind === 'A' ? dollars(written).replace(/^-?(?=[\d.]*[1-9])/, '-') : dollars(written);
  addToList(scope, 'charge_details', `${ownCode || code}=${amount}${kind === 'N' ? ' (not billed)' : ''}`);
  if (kind !== 'N') scope.charges = sum(scope.charges, amount);
  scope.charge_code ||= ownCode || code;
  scope.charge_name ||= elements[15];
  if (kind === 'N' || amount === '') return undefined;
  if (!(ownCode || code)) return void (scope.uncoded = sum(scope.uncoded, amount));
  const [unit_price, unit = '', quantity] = elements.slice(8);
  const terms = { quantity: numberText(quantity), unit, unit_price: numberText(unit_price) };
  return { ...terms, charge_code: ownCode || code, charge_name: elements[15] ?? '', charge_amount: amount };
}

/**
 * An 810 as rows, one for each IT1; what the summary says stands on the last row only, so that columns add up. Or,
 * `byCharge`, a row for each coded charge, and one for the rest of its line.
 */
export class Invoice {
  readonly #warnings: string[];
  readonly #byCharge: boolean;
  readonly #heading: Scope = {};
  readonly #itemCharges: CodedCharge[] = [];
  readonly #summaryCharges: CodedCharge[] = [];
  readonly #summary: Scope = {};
  #item: Scope | undefined;
  #scope = this.#heading;
  #line = 0;
  #lineCount = 0;
  #total = '0';
  #totalInCents = '0';

  constructor(warnings: string[], byCharge: boolean) {
    this.#byCharge = byCharge;
    this.#warnings = warnings;
  }

  /** Takes the next segment, and gives the rows that it ends. */
  take({ elements, number }: Segment): Row[] {
    const [id] = elements;
    if (id === 'SE') return this.#finish();
    if (id !== 'IT1') {
      this.#note(elements, number);
      return [];
    }
    const rows = this.#endItem();
    this.#scope = this.#item = itemOf(elements);
    this.#line = number;
    this.#lineCount++;
    return rows;
  }

  #note(elements: string[], line: number): void {
    const [id, first, second] = elements;
    if (id === 'TDS' || id === 'CTT') this.#scope = this.#summary;
    const scope = this.#scope;
    if (id === 'BIG') {
      const [invoice_type, purpose] = elements.slice(7);
      Object.assign(scope, { invoice_date: isoDay(first), invoice_number: second, invoice_type, purpose });
    } else if (id === 'CUR') scope.currency = second;
    else if (id === 'ITD') scope.due_date = isoDay(elements[6]);
    else if (id === 'PID') scope.charge_name ||= elements[5];
    else if (id === 'TDS') scope.invoice_total = dollars(first);
    else if (id === 'CTT') scope.count = first;
    else if (id === 'SAC') {
      const charge = noteCharge(this.#item === scope ? scope : this.#summary, elements);
      if (charge) (this.#item === scope ? this.#itemCharges : this.#summaryCharges).push({ scope: charge, line });
    } else if (id === 'TXI' && elements[7] !== 'O') {
      const taxed = this.#item === scope ? scope : this.#summary;
      taxed.taxes = sum(taxed.taxes, second);
    } else noteCommon(scope, elements);
  }

  #endItem(summary: Scope = {}): Row[] {
    const item = this.#item;
    if (!item) return [];
    const amount = sum(item.priced, item.charges, item.taxes);
    this.#total = sum(this.#total, amount);
    this.#totalInCents = sum(this.#totalInCents, isNumber(amount) ? new Exact(amount).toFixed(2) : amount);
    const charges = this.#itemCharges.splice(0);
    if (!this.#byCharge) return [rowOf(INVOICE_COLUMNS, [{ amount }, summary, item, this.#heading], this.#line)];
    const rest = sum(item.priced, item.uncoded, item.taxes);
    const hasRest = charges.length === 0 || (rest !== '' && rest !== '0');
    return this.#chargeRows(
      hasRest ? [{ scope: { charge_amount: rest }, line: this.#line }, ...charges] : charges,
      item,
    );
  }

  #chargeRows(charges: readonly CodedCharge[], item: Scope): Row[] {
    return charges.map(({ scope, line }) => rowOf(CHARGE_COLUMNS, [scope, item, this.#heading], line));
  }

  #finish(): Row[] {
    const { charges, uncoded, taxes, invoice_total = '', count } = this.#summary;
    const invoice_charges = sum(charges, taxes);
    const ofSummary = this.#byCharge ? this.#chargeRows(this.#summaryCharges, {}) : [];
    const rows = [...this.#endItem({ invoice_charges, invoice_total }), ...ofSummary];
    const warn = (what: string): void =>
      warnBriefly(this.#warnings, `invoice ${quoted(this.#heading.invoice_number ?? '')} ${what}.`);
    if (rows.length === 0) warn('has no lines, and gave no row');
    if (takesBack(this.#heading.purpose)) warn('cancels an earlier one; its amounts are as written');
    const [aside, where] = this.#byCharge
      ? [sum(uncoded, taxes), 'which gave no row']
      : [invoice_charges, 'in the column invoice_charges'];
    if (aside !== '') warn(`has ${aside} of charges on no line, ${where}`);
    if (count !== undefined && Number(count) !== this.#lineCount)
      warn(`counts ${quoted(count)} lines, and has ${this.#lineCount}`);
    // Some senders round each line, and some only the total.
    const totals = [this.#total, this.#totalInCents].map((total) => sum(total, invoice_charges));
    if (![invoice_total, ...totals].every(isNumber)) return rows;
    const [stated, ...found] = [invoice_total, ...totals].map((total) => new Exact(total).toFixed(2));
    if (!found.includes(stated)) warn(`states a total of ${stated}, and its lines add up to ${found[0]}`);
    return rows;
  }
}
