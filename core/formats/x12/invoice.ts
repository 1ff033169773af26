import { quoted } from '../../problem.ts';
import { Exact, plain } from '../../values/decimal.ts';
import { warnBriefly } from '../named-rows.ts';
import type { Row } from '../raw-table.ts';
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

function noteCharge(scope: Scope, elements: string[]): void {
  const [, kind, code, , ownCode, written] = elements;
  const amount = kind === 'A' ? dollars(written).replace(/^-?(?=[\d.]*[1-9])/, '-') : dollars(written);
  addToList(scope, 'charge_details', `${ownCode || code}=${amount}${kind === 'N' ? ' (not billed)' : ''}`);
  if (kind !== 'N') scope.charges = sum(scope.charges, amount);
  scope.charge_code ||= ownCode || code;
  scope.charge_name ||= elements[15];
}

/** An 810 as rows, one for each IT1. What the summary says stands on the last row only, so that columns add up. */
export class Invoice {
  readonly #warnings: string[];
  readonly #heading: Scope = {};
  readonly #summary: Scope = {};
  #item: Scope | undefined;
  #scope = this.#heading;
  #line = 0;
  #lineCount = 0;
  #total = '0';
  #totalInCents = '0';

  constructor(warnings: string[]) {
    this.#warnings = warnings;
  }

  /** Takes the next segment, and gives the row that it ends, if it does. */
  take({ elements, number }: Segment): Row | undefined {
    const [id] = elements;
    if (id === 'SE') return this.#finish();
    if (id !== 'IT1') return void this.#note(elements);
    const row = this.#endItem();
    this.#scope = this.#item = itemOf(elements);
    this.#line = number;
    this.#lineCount++;
    return row;
  }

  #note(elements: string[]): void {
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
    else if (id === 'SAC') noteCharge(this.#item === scope ? scope : this.#summary, elements);
    else if (id === 'TXI' && elements[7] !== 'O') {
      const taxed = this.#item === scope ? scope : this.#summary;
      taxed.taxes = sum(taxed.taxes, second);
    } else noteCommon(scope, elements);
  }

  #endItem(summary: Scope = {}): Row | undefined {
    const item = this.#item;
    if (!item) return undefined;
    const amount = sum(item.priced, item.charges, item.taxes);
    this.#total = sum(this.#total, amount);
    this.#totalInCents = sum(this.#totalInCents, isNumber(amount) ? new Exact(amount).toFixed(2) : amount);
    return rowOf(INVOICE_COLUMNS, [{ amount }, summary, item, this.#heading], this.#line);
  }

  #finish(): Row | undefined {
    const { charges, taxes, invoice_total = '', count } = this.#summary;
    const invoice_charges = sum(charges, taxes);
    const row = this.#endItem({ invoice_charges, invoice_total });
    const warn = (what: string): void =>
      warnBriefly(this.#warnings, `invoice ${quoted(this.#heading.invoice_number ?? '')} ${what}.`);
    if (!row) warn('has no lines, and gave no row');
    if (takesBack(this.#heading.purpose)) warn('cancels an earlier one; its amounts are as written');
    if (invoice_charges !== '') warn(`has ${invoice_charges} of charges on no line, in the column invoice_charges`);
    if (count !== undefined && Number(count) !== this.#lineCount)
      warn(`counts ${quoted(count)} lines, and has ${this.#lineCount}`);
    // Some senders round each line, and some only the total.
    const totals = [this.#total, this.#totalInCents].map((total) => sum(total, invoice_charges));
    if (![invoice_total, ...totals].every(isNumber)) return row;
    const [stated, ...found] = [invoice_total, ...totals].map((total) => new Exact(total).toFixed(2));
    if (!found.includes(stated)) warn(`states a total of ${stated}, and its lines add up to ${found[0]}`);
    return row;
  }
}
