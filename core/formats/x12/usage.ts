import { quoted } from '../../problem.ts';
import { warnBriefly } from '../named-rows.ts';
import type { Row } from '../raw-table.ts';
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
];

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
  take({ elements, number }: Segment): Row | undefined {
    const [id, first, second, third] = elements;
    if (id === 'BPT') {
      Object.assign(this.#heading, { purpose: first, reference: second, report_date: isoDay(third) });
      if (takesBack(first))
        this.#warn(`${quoted(second ?? '')} cancels an earlier report; its quantities are as written.`);
    }
    if (!['PTD', 'QTY', 'CTT', 'SE'].includes(id)) {
      noteCommon(this.#quantity ?? this.#loop ?? this.#heading, elements);
      return undefined;
    }
    const row = this.#quantity && rowOf(USAGE_COLUMNS, [this.#quantity, this.#loop ?? {}, this.#heading], this.#line);
    this.#quantity = id === 'QTY' ? { qualifier: first, quantity: numberText(second), unit: third } : undefined;
    this.#line = number;
    if (id !== 'PTD') return row;
    if (this.#loop && this.#loop.loop !== first)
      this.#warn('it has several kinds of loop, which may repeat the same usage. Filter on the column loop.');
    this.#loop = { loop: first, meter: elements[4] === 'MG' ? elements[5] : undefined };
    return row;
  }

  #warn(warning: string): void {
    warnBriefly(this.#warnings, warning);
  }
}
