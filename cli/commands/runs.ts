import { Option, type Command } from 'commander';
import type { RunSummary } from '../../core/recon/runs/run.ts';
import { showMoney, showNumber, showPercent } from '../../core/base/values/display.ts';
import { readOptionsOf, repeated, splitPair } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

const CHECK_FAILED = 1;

interface ReconcileFlags {
  date?: string;
  period?: string;
  out?: string;
  xlsx?: boolean;
  failOn?: 'warning' | 'critical';
  tolerance?: string[];
  modelVersion?: number;
  whatIf?: boolean;
  add?: boolean;
  drop?: string[];
}

const kindOf = ({ whatIf, replaces }: RunSummary): string =>
  whatIf ? 'what-if' : replaces === null ? '' : `replaces run ${replaces}`;

function report(summary: RunSummary): string {
  const { run, model, date, alert, matchers } = summary;
  const sections = matchers.map(({ name, counts, dollars, breakRate, alertReasons }) => {
    const rows = Object.entries(counts).map(([status, count]) => [
      status,
      showNumber(count),
      dollars?.[status] && showMoney(dollars[status].net).replace('$', ''),
    ]);
    const heading = [`${name}: break rate ${showPercent(breakRate)}`, ...alertReasons].join('; ');
    return `${heading}\n${textTable(['Status', 'Count', dollars ? 'Net $' : ''], rows)}`;
  });
  const title = [`Run ${run}: ${model}`, date, kindOf(summary), `alert: ${alert}`].filter(Boolean).join(', ');
  const { coverage } = summary;
  const covered = coverage
    ? [`Checked ${showMoney(coverage.checked)} of lines; not checked ${showMoney(coverage.unchecked)}.`]
    : [];
  return [title, ...sections, ...covered].join('\n\n');
}

const runList = (runs: RunSummary[]): string =>
  runs.length === 0
    ? 'No run is stored yet. "tieout reconcile" makes one.'
    : textTable(
        ['Run', 'Model', 'Date', 'Alert', 'Reconciled', 'By', ''],
        runs.map((run) => [
          run.run,
          run.model,
          run.date,
          run.alert,
          showNumber(run.matchers.reduce((sum, { counts }) => sum + (counts.reconciled ?? 0), 0)),
          run.by,
          kindOf(run),
        ]),
      );

export function register(program: Command, terminal: Terminal): void {
  program
    .command('reconcile')
    .description('run and store a reconciliation')
    .argument('<model>', 'a built-in or saved name, or a .json file')
    .argument('[source=file...]', 'repeat a source for more files')
    .option('--date <date>', "the business date (default: today in the model's time zone)")
    .option('--period <period>', "a month, a day or FROM..TO (default: the statement's days)")
    .option('--out <folder>', 'write the results, the lineage and a manifest')
    .option('--xlsx', 'with --out, add a workbook')
    .addOption(new Option('--fail-on <alert>', 'exit with 1 from this alert up').choices(['warning', 'critical']))
    .option('--tolerance <name=value>', 'try another tolerance; implies --what-if', repeated)
    .option('--model-version <number>', 'run this version of a saved model', Number)
    .option('--what-if', 'touch no break and replace no run')
    .option('--add', "keep the date's earlier files")
    .option('--drop <name>', 'with --add, leave an earlier file out', repeated)
    .action(async (model: string, pairs: string[], flags: ReconcileFlags) => {
      const { failOn, tolerance = [], modelVersion, ...rest } = flags;
      const given = pairs.map((pair) => splitPair(pair, 'SOURCE=FILE'));
      const sources = given.map(([source]) => source);
      const summary = await terminal.call('runs.reconcile', {
        ...rest,
        model,
        version: modelVersion,
        files: given.map(([source, path]) => ({
          source,
          path,
          options: readOptionsOf(terminal.options, source, sources),
        })),
        tolerances: tolerance.map((pair) => splitPair(pair, 'NAME=VALUE')),
      });
      terminal.warn(summary.warnings);
      terminal.print(summary, report);
      if (failOn && (summary.alert === failOn || summary.alert === 'critical')) process.exitCode = CHECK_FAILED;
    });

  program
    .command('runs')
    .description('list the stored runs, newest first')
    .action(async () => terminal.print(await terminal.call('runs.list', {}), runList));

  program
    .command('export')
    .description("write a stored run's results, from the workspace alone")
    .argument('<run>', "the run's number", Number)
    .requiredOption('--out <folder>', 'where to write')
    .option('--xlsx', 'add a workbook')
    .action(async (run: number, flags: { out: string; xlsx?: boolean }) => {
      const summary = await terminal.call('runs.export', { run, ...flags });
      terminal.warn(summary.warnings);
      terminal.print(summary, () => `Wrote run ${run} to ${flags.out}.`);
    });
}
