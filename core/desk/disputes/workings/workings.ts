import { isoDate } from '../../../base/values/days.ts';
import { basisOfRun } from '../../../recon/drill/basis.ts';
import type { ComparedLine } from '../../../recon/explainers/compared-lines.ts';
import { Inquiry } from '../../../recon/explainers/inquiry.ts';
import { fixed } from '../../../recon/explainers/words.ts';
import { findMatcher } from '../../../recon/results/opened.ts';
import { openRun } from '../../../recon/runs/store.ts';
import type { Db } from '../../../store/workspace.ts';
import { checkSize, type CalculatedItem, type Dossier, type Exhibit, type Workings } from '../dossier.ts';
import { columnsOf, nameInWords, plainRow, timeInWords, totalRow, withoutEmptyColumns } from './exhibit.ts';
import { revisedTerms } from './of-prices.ts';
import { quantityWorkings } from './of-quantity.ts';

/** Where no hour is in question, no node is shown. */
function totalsByDay(inquiry: Inquiry, line: ComparedLine): Exhibit[] {
  if (line.from === line.to || inquiry.run.basis.plan.calculation.round === 'month') return [];
  const name = line.names.map(nameInWords).join(', ');
  const days = Array.from({ length: line.to - line.from + 1 }, (_, at) => line.from + at);
  const rows = days.map((day) => {
    const amount = inquiry.amountOf(line, { from: day, to: day });
    return plainRow(name, isoDate(day), amount ? fixed(amount, 2) : '');
  });
  return [
    {
      title: 'Our amounts by day',
      note: 'To be set beside your own daily figures.',
      columns: columnsOf({ Line: 'text', Day: 'text', 'Our amount': 'money' }),
      rows: [...rows, totalRow(name, timeInWords(line), fixed(line.ours, 2))],
    },
  ];
}

async function inquiryOf(db: Db, { run, matcher }: CalculatedItem): Promise<Inquiry | undefined> {
  const stored = await openRun(db, run);
  const opened = findMatcher(stored, matcher);
  const [ours, theirs] = [stored.plan.master.name, opened?.result.source ?? ''].map((name) =>
    stored.result.tables.get(name),
  );
  if (!opened || !ours || !theirs || !stored.plan.calculation) return undefined;
  const tables = { master: ours, matcher: theirs };
  return new Inquiry({
    db,
    basis: basisOfRun(db, stored),
    pins: stored.recipe.pins,
    matcher: opened.plan,
    result: opened.result,
    tables,
  });
}

/** The findings and the calculation behind a package's calculated breaks, as their runs had them. */
export async function workingsOf(db: Db, { calculated = [] }: Dossier): Promise<Workings> {
  const [findings, exhibits, citations] = [new Set<string>(), new Array<Exhibit>(), new Array<Dossier['citations']>()];
  for (const items of Map.groupBy(calculated, ({ run, matcher }) => `${run} ${matcher}`).values()) {
    const inquiry = await inquiryOf(db, items[0]);
    if (!inquiry) continue;
    const lines = new Map(inquiry.lines.map((line) => [line.at, line]));
    const told = new Set<object>();
    for (const { line: at, suspicion } of items) {
      const [line, { cause, evidence, isJoint, publication }] = [lines.get(at), suspicion];
      if (isJoint && told.has(suspicion)) continue;
      told.add(suspicion);
      const about =
        line && !isJoint
          ? `${line.names.length === 1 ? `${nameInWords(line.names[0])}, ` : ''}${timeInWords(line)}: `
          : '';
      // A doubt lists the nodes that might fit, which are not the other party's to see.
      if (cause !== null) findings.add(`${about}${evidence}.`);
      if (cause === 'quantity') {
        const own = quantityWorkings(inquiry, suspicion);
        exhibits.push(...own.exhibits);
        citations.push(own.citations);
      } else if (line)
        exhibits.push(...(publication ? [revisedTerms(inquiry, line, publication)] : totalsByDay(inquiry, line)));
    }
  }
  const merged = Array.from(Map.groupBy(exhibits, ({ title }) => title).values(), (same) =>
    withoutEmptyColumns({ ...same[0], rows: same.flatMap(({ rows }) => rows) }),
  );
  checkSize(merged.reduce((count, { rows }) => count + rows.length, 0));
  const distinct = new Map(
    citations.flat().map((one) => [`${one.origin.sha256} ${one.origin.member} ${one.line}`, one]),
  );
  return { findings: [...findings], exhibits: merged, citations: [...distinct.values()] };
}
