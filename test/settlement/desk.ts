import { join } from 'node:path';
import { bureau } from '../bureau.ts';

export const sample = (name: string) => join(import.meta.dirname, '../../assets/samples/pjm', `${name}.csv`);

export const ENERGY = 'operating_day,hour_ending,interval,node,sink,kind,mwh';

export const billOf = (lines: string[]) => [
  'Report Name:,Monthly Billing Statement',
  'Customer Account:,Desk',
  'Customer Code:,DESK',
  'Customer ID:,1',
  'Final Billing Statement Issued:,07/08/2026 10:15:00',
  'Billing Period Start Date:,06/01/2026',
  'Billing Period End Date:,06/30/2026',
  'CHARGES,ADJ,BILLING LINE ITEM NAME,SOURCE BILLING PERIOD START,AMOUNT',
  ...lines,
  'End of Report',
];

/** An MSRS report of code 1205. Each row is its local and UTC stamp, its amount and its version. */
export const reportOf = (rows: string[], time = 'Hour') => [
  'Balancing Spot Market Energy Charges',
  'Customer Account:,Desk',
  'Start Date:,06/15/2026,End Date:,06/15/2026',
  '4000.01,4000.05,4000.06,1205.01,4000.07',
  `Customer ID,EPT ${time} Ending,GMT ${time} Ending,Bal Spot Market Energy Charge ($),Version`,
  ...rows.map((row) => `1,${row}`),
  'End of Report',
];

type Files = Record<string, string | string[] | string[][]>;

/** A workspace in which a source is a path, the lines of a file, or several files' lines. */
export function settlementDesk() {
  const desk = bureau();
  let count = 0;
  const pathsOf = (given) =>
    typeof given === 'string'
      ? [given]
      : Array.isArray(given[0])
        ? given.flatMap(pathsOf)
        : [desk.file(`f${count++}.csv`, given)];
  const filesOf = (sources: Files) =>
    Object.entries(sources).flatMap(([source, given]) => pathsOf(given).map((path) => ({ source, path })));
  return {
    ...desk,
    async prices(...given) {
      for (const path of given.flatMap(pathsOf)) await desk.call('prices.import', { files: [path] });
    },
    async calculate(model: string, sources: Files, more = {}) {
      const summary = await desk.call('calculations.calculate', {
        model,
        files: filesOf(sources),
        out: desk.path('out.csv'),
        ...more,
      });
      return { ...summary, lines: desk.read('out.csv').map((cells) => cells.join()) };
    },
    async reconcile(model: string, sources: Files, more = {}) {
      const summary = await desk.call('runs.reconcile', {
        model,
        files: filesOf(sources),
        date: '2026-07-08',
        out: desk.path('out'),
        ...more,
      });
      return { ...summary, counts: summary.matchers[0].counts, exceptions: desk.records('out/exceptions.csv') };
    },
    failures: async () => (await desk.call('audit.verify', {})).problems,
  };
}
