import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { describe, problemOf, refuse } from '../../core/base/problem.ts';
import type { SweepReport } from '../../core/desk/inbox/sweep.ts';
import { SCHEDULERS, schedulerHere, scheduleText } from '../inbox/schedule.ts';
import { keepSweeping } from '../inbox/watch.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

const CHECK_FAILED = 1;
const LONGEST_PAUSE = 86_400;

function show(terminal: Terminal, report: SweepReport): void {
  const { taken, waiting, refused, late, missed, runs } = report;
  const rows = Object.entries({ late, missed, refused, waiting, taken }).flatMap(([kind, items]) =>
    items.map(({ rule, file, date, reason }) => [kind, rule, file, date, reason]),
  );
  terminal.warn(report.warnings);
  terminal.print({ taken, waiting, refused, late }, () =>
    [
      `${report.headline}.`,
      ...(rows.length > 0 ? [textTable(['', 'Rule', 'File', 'Date', ''], rows)] : []),
      ...runs.map(({ run, model, date, alert }) => `Run ${run}: ${model}, ${date}, alert: ${alert}`),
      ...report.calculations.map((calculation) => `Calculation ${calculation} is stored.`),
    ].join('\n'),
  );
}

/** Prints a sweep only if it differs from the last. After the first, a fault such as a lost drive does not end it. */
function watchInbox(
  terminal: Terminal,
  { every, ...order }: { every: number; settle: number; digest?: string },
): Promise<never> {
  if (!(every > 0 && every <= LONGEST_PAUSE))
    refuse({
      code: 'usage',
      cause: 'The pause between sweeps must be seconds, up to a day.',
      remedy: 'Give one such as --every 60.',
    });
  let last: string | undefined;
  return keepSweeping({ every, settle: order.settle }, async () => {
    try {
      const report = await terminal.call('inbox.run', order);
      const { taken, runs, calculations, waiting, refused, late, missed } = report;
      const standing = JSON.stringify([waiting, refused, late, missed]);
      if (standing !== last || taken.length + runs.length + calculations.length > 0) show(terminal, report);
      last = standing;
      return (await terminal.call('inbox.list', {})).map(({ folder }) => folder);
    } catch (error) {
      if (last === undefined) throw error;
      const fault = describe(problemOf(error));
      if (fault !== last) terminal.warn([fault]);
      last = fault;
      terminal.close();
      return [];
    }
  });
}

export function registerSweeps(inbox: Command, terminal: Terminal): void {
  const sweeping = (name: string, description: string): Command =>
    inbox
      .command(name)
      .description(description)
      .option('--settle <seconds>', 'wait for a file that has changed within this time', Number, 30)
      .option('--digest <file>', "write the morning's summary, as .html or .eml");
  sweeping('run', 'sweep the folders once')
    .option('--as-of <time>', 'take today to be that of this time, such as 2026-06-16T07:00')
    .addOption(
      new Option('--fail-on <alert>', 'exit with 1 for a late or refused file, or a run from this alert up').choices([
        'warning',
        'critical',
      ]),
    )
    .action(async ({ failOn, ...order }) => {
      const report = await terminal.call('inbox.run', order);
      show(terminal, report);
      const isAmiss = report.late.length + report.refused.length > 0 || [failOn, 'critical'].includes(report.alert);
      if (failOn && isAmiss) process.exitCode = CHECK_FAILED;
    });
  sweeping('watch', 'keep sweeping, until stopped')
    .option('--every <seconds>', 'sweep this often, even if no change is reported', Number, 30)
    .action((flags) => watchInbox(terminal, flags));
  inbox
    .command('schedule')
    .description("print what this system's scheduler needs to sweep unattended")
    .option('--every <minutes>', 'how often', Number, 10)
    .option('--digest <file>', 'have each sweep write the summary here')
    .addOption(new Option('--for <scheduler>', 'another scheduler').choices(SCHEDULERS))
    .action(({ every, digest, for: scheduler = schedulerHere() }) => {
      const workspace = resolve(terminal.newSession().workspacePath);
      const options = digest ? ['--digest', resolve(digest)] : [];
      const command = [process.execPath, process.argv[1], '--workspace', workspace, 'inbox', 'run', ...options];
      terminal.print({ scheduler, command, text: scheduleText(scheduler, command, every) }, ({ text }) => text);
    });
}
