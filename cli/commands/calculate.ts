import { Option, type Command } from 'commander';
import { ADVICE, counted, refuse } from '../../core/base/problem.ts';
import { showMoney } from '../../core/base/values/display.ts';
import type { CalculationSummary } from '../../core/recon/calculated/store.ts';
import { readOptionsOf, splitPair } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

interface CalculateFlags {
  out?: string;
  period?: string;
  by?: CalculationSummary['by'];
  modelVersion?: number;
  whatIf?: boolean;
}

const totalOf = ({ total, gaps }: CalculationSummary): string =>
  total === null ? `no total, for ${counted(gaps, 'blank amount')}` : showMoney(total);

function report(summary: CalculationSummary): string {
  const { calculation, model, from, to, rows, by } = summary;
  const title = calculation === null ? 'What-if' : `Calculation ${calculation}`;
  return `${title}: ${model}, ${from} to ${to}, ${counted(rows, 'row')} by ${by}: ${totalOf(summary)}`;
}

const byOption = (otherwise: string): Option =>
  new Option('--by <grain>', `a row for each (default: ${otherwise})`).choices(['hour', 'day', 'month']);

const listing = (all: (CalculationSummary & { stale: boolean })[]): string =>
  all.length === 0
    ? 'No calculation is stored yet. "tieout calculate" makes one.'
    : textTable(
        ['Calculation', 'Model', 'From', 'To', 'By', 'Total', ''],
        all.map((one) => [
          one.calculation ?? '',
          one.model,
          one.from,
          one.to,
          one.by,
          totalOf(one),
          one.stale ? 'prices have changed' : '',
        ]),
      );

export function register(program: Command, terminal: Terminal): void {
  program
    .command('calculate')
    .description("work out and store a model's charges, with no statement in hand")
    .argument('<model>', 'a built-in or saved name, or a .json file')
    .argument('[source=file...]', 'repeat a source for more files')
    .option('--out <file>', 'write the charges as .csv, .xlsx or .parquet')
    .option('--period <period>', "a month, a day or FROM..TO (default: the files' days)")
    .addOption(byOption("the model's"))
    .option('--model-version <number>', 'use this version of a saved model', Number)
    .option('--what-if', 'store nothing')
    .action(async (model: string, pairs: string[], { modelVersion, ...flags }: CalculateFlags) => {
      const given = pairs.map((pair) => splitPair(pair, 'SOURCE=FILE'));
      const sources = given.map(([source]) => source);
      const files = given.map(([source, path]) => ({
        source,
        path,
        options: readOptionsOf(terminal.options, source, sources),
      }));
      const summary = await terminal.call('calculations.calculate', { ...flags, model, version: modelVersion, files });
      terminal.warn(summary.warnings);
      terminal.print(summary, report);
    });

  const calculations = program.command('calculations').description('the stored calculations');
  calculations
    .command('list', { isDefault: true })
    .description('list them, newest first')
    .action(async () => {
      const stale = new Set((await terminal.call('drill.staleCalculations', {})).map((one) => one.calculation));
      const all = await terminal.call('calculations.list', {});
      terminal.print(
        all.map((one) => ({ ...one, stale: stale.has(one.calculation) })),
        listing,
      );
    });
  calculations
    .command('again')
    .description("make a new one from its stored files, with today's prices and model")
    .argument('<number>', "the calculation's number", Number)
    .action(async (again: number) => {
      const all = await terminal.call('calculations.list', {});
      const { model } =
        all.find(({ calculation }) => calculation === again) ??
        refuse({
          code: 'calculation.unknown',
          cause: `There is no calculation ${again}.`,
          remedy: ADVICE.calculations,
        });
      const summary = await terminal.call('calculations.calculate', { model, again });
      terminal.warn(summary.warnings);
      terminal.print(summary, report);
    });
  calculations
    .command('export')
    .description('write one again, from the workspace alone')
    .argument('<number>', "the calculation's number", Number)
    .requiredOption('--out <file>', 'a .csv, .xlsx or .parquet file')
    .addOption(byOption('as it is stored'))
    .action(async (calculation: number, { out, by }: Pick<CalculateFlags, 'by'> & { out: string }) => {
      const summary = await terminal.call('calculations.export', { calculation, by, out });
      terminal.warn(summary.warnings);
      terminal.print(summary, () => `Wrote calculation ${calculation} to ${out}.`);
    });
}
