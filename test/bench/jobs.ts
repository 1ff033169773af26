import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeExcelFile from 'write-excel-file/node';
import { deals } from './deals.ts';
import * as generate from './generate.ts';
import { pjmMonth } from './pjm-month.ts';

export interface Job {
  /** Writes the inputs, at a share of their usual size. */
  prepare(folder: string, sized: (usual: number) => number): unknown;
  /** Several are parted by semicolons, and their times are added. */
  command: string;
  hasPeer?: true;
  /** A workspace that `prepare` makes, which each run starts with a copy of. */
  startsFrom?: string;
}

const TRADES = 'reconcile trades internal=internal.csv external=external.csv';
const TOLERANCE = 'reconcile tolerance left=left.csv right=right.csv';

const shaped = (shape: generate.Shape): Job => ({
  prepare: (folder, sized) => generate.trades(folder, sized(1e6), shape),
  command: TRADES,
});

const checkout = (count: number): Job => ({
  prepare: (folder, sized) => deals(folder, sized(count)),
  command: 'reconcile checkout deals=deals.csv invoice=invoice.csv',
  startsFrom: 'prices.tieout',
});

export const JOBS: Record<string, Job> = {
  trades: { ...shaped('usual'), hasPeer: true },
  tolerance: {
    prepare: (folder, sized) => generate.tolerance(folder, sized(3.9e6)),
    command: TOLERANCE,
  },
  nodal: {
    prepare: (folder, sized) => generate.nodal(folder, sized(400_000)),
    command: 'cleanse nodal.csv --out clean.csv',
    hasPeer: true,
  },
  ledger: {
    prepare: (folder, sized) => generate.ledger(folder, sized(1e6)),
    command: 'ledger import settlements.csv',
    hasPeer: true,
  },
  settlement: {
    prepare: (folder, sized) => pjmMonth(folder, sized(200)),
    command: 'prices import da.csv rt.csv; calculate pjm schedule=schedule.csv meter=meter.csv --out charges.csv',
    hasPeer: true,
  },
  crowd: {
    prepare: (folder, sized) => generate.crowd(folder, sized(5000)),
    command: TOLERANCE,
  },
  checkout: checkout(5000),
  'checkout-10x': checkout(50_000),
  small: { prepare: (folder) => generate.trades(folder, 200), command: TRADES },
  'all-breaks': shaped('all breaks'),
  'one-key': shaped('one key'),
  'all-distinct': shaped('all distinct'),
  leftovers: {
    prepare: (folder, sized) => generate.leftovers(folder, sized(100_000)),
    command: 'reconcile trade-capture etrm=etrm.csv ice=ice.csv',
  },
  xml: {
    prepare(folder, sized) {
      generate.trades(folder, sized(350_000));
      generate.tradesAsXml(join(folder, 'external.xml'), sized(350_000));
    },
    command: TRADES.replace('external.csv', 'external.xml'),
  },
  workbook: {
    async prepare(folder, sized) {
      generate.trades(folder, sized(500_000));
      const lines = readFileSync(join(folder, 'external.csv'), 'utf8').trim().split('\n');
      const rows = lines.map((line) =>
        line.split(',').map((cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell))),
      );
      writeFileSync(join(folder, 'external.xlsx'), await writeExcelFile(rows).toBuffer());
    },
    command: TRADES.replace('external.csv', 'external.xlsx'),
  },
};
