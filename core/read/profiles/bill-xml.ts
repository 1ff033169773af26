import { BillSums } from './bill.ts';
import type { Reader } from './catalogue.ts';
import type { Records } from './columns.ts';

const asElement = (label: string): string => label.trim().toUpperCase().replace(/:$/, '').replaceAll(' ', '_');

/** An XML bill's records, without those that are its totals. The lines must add up to them. */
export const heldToTotals = (records: Records, bill: NonNullable<Reader<'xml'>['bill']>, file: string): Records =>
  function* (names, warnings) {
    const totals = [...bill.sectionTotals, ...bill.netTotals];
    // A total in a row follows its lines. One in an element may stand anywhere, so it waits for the end.
    const [running, whole] = [new BillSums(), new BillSums()];
    const elements = new Map<string, { amount: string; line: number }>();
    let isChecked = false;
    function check(sums: BillSums, label: string, amount: string, line: number): void {
      isChecked = true;
      if (bill.netTotals.includes(asElement(label))) sums.requireNet(label, amount, { file, line });
      else sums.requireSection(label, amount, { file, line });
    }
    for (const row of records([...names, bill.id, bill.name, bill.amount, ...totals], warnings)) {
      const [id, name, amount, ...stated] = row.cells.slice(names.length).map((cell) => cell.trim());
      for (const [at, total] of stated.entries())
        if (total) elements.set(totals[at], { amount: total, line: row.line });
      const isItem = /^\d+$/.test(id);
      const label = isItem ? undefined : [name, id].find((text) => totals.includes(asElement(text)));
      if (isItem)
        for (const sums of [running, whole]) sums.add(bill.credit.test(id) ? 'credits' : 'charges', amount, row.line);
      if (label) check(running, label, amount, row.line);
      else yield row;
    }
    for (const [label, { amount, line }] of elements) check(whole, label, amount, line);
    if (!isChecked) warnings.push('no total was found in this bill, so a missing line would not be noticed.');
  };
