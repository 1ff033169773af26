import { quoted } from '../../../base/problem.ts';
import { warnBriefly } from '../../rows/named-rows.ts';
import type { Row } from '../../rows/raw-table.ts';
import type { Segment } from './segments.ts';
import { isoDay, noteCommon, numberText, rowOf, takesBack, type Scope } from './values.ts';

export const USAGE_COLUMNS = [
  'reference',
  'account',
  'meter',
  'period_start',
  'period_end',
  'quantity',
  'unit',
  'loop',
  'qualifier',
  'interval_end',
  'time_code',
  'report_date',
  'purpose',
  'supplier_account',
  'esi_id',
  'seller',
  'buyer',
  'utility',
  'parties',
  'role',
];

/** Takes the unit of a measurement. That of the quantity itself comes before those of other readings. */
function noteMeasure(scope: Scope, [, , kind, value, unit]: string[]): void {
  if (!unit || kind === 'MU') return;
  if (numberText(value) === scope.quantity) scope.unit ??= unit;
  else if (kind === 'PRQ' || !kind) scope.measured_unit ??= unit;
}

function usageRow(quantity: Scope, loop: Scope, heading: Scope, line: number): Row {
  // A meter's type, such as KHMON, starts with its unit.
  const unit =
    quantity.unit ??
    quantity.measured_unit ??
    loop.measured_unit ??
    (quantity.meter_type ?? loop.meter_type)?.slice(0, 2);
  return rowOf(USAGE_COLUMNS, [{ unit }, quantity, loop, heading], line);
}

/** An 867 as rows, one for each QTY, with what its PTD loop and the heading say. */
export class Usage {
  readonly #warnings: string[];
  readonly #heading: Scope = {};
  #loop: Scope | undefined;
  #quantity: Scope | undefined;
  #line = 0;

  constructor(warnings: string[]) {
    this.#warnings = warnings;
  }

  /** Takes the next segment, and gives the row that it ends, if it does. */
  take({ elements, number }: Segment): Row[] {
    const [id, first, second, third] = elements;
    if (id === 'BPT') {
      Object.assign(this.#heading, { purpose: first, reference: second, report_date: isoDay(third) });
      if (takesBack(first))
        this.#warn(`${quoted(second ?? '')} cancels an earlier report; its quantities are as written.`);
    }
    if (!['PTD', 'QTY', 'CTT', 'SE'].includes(id)) {
      const scope = this.#quantity ?? this.#loop ?? this.#heading;
      if (id === 'MEA') noteMeasure(scope, elements);
      else noteCommon(scope, elements);
      if (scope.role === 'S' || scope.role === 'I')
        this.#warn(
          'some meters are to be subtracted (S) or ignored (I), and their quantities are as written. See the column role.',
        );
      return [];
    }
    const rows = this.#quantity ? [usageRow(this.#quantity, this.#loop ?? {}, this.#heading, this.#line)] : [];
    this.#quantity =
      id === 'QTY' ? { qualifier: first, quantity: numberText(second), unit: third || undefined } : undefined;
    this.#line = number;
    if (id !== 'PTD') return rows;
    if (this.#loop && this.#loop.loop !== first)
      this.#warn('it has several kinds of loop, which may repeat the same usage. Filter on the column loop.');
    this.#loop = { loop: first, meter: elements[4] === 'MG' ? elements[5] : undefined };
    return rows;
  }

  #warn(warning: string): void {
    warnBriefly(this.#warnings, warning);
  }
}
