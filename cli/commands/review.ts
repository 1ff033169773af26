import type { Command } from 'commander';
import type { InputOf, OutputOf } from '../../core/app/map.ts';
import { counted, quoted, refuse } from '../../core/base/problem.ts';
import { showMoney, showNumber } from '../../core/base/values/display.ts';
import type { View } from '../../core/present/views/view.ts';
import { askYesOrNo } from '../secret.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';
import { withPackage } from './disputes.ts';

type Verb = InputOf<'review.decide'>['verb'];
type Narrowing = Partial<Record<'cycle' | 'node' | 'from' | 'to', string>>;

interface Flags extends Narrowing {
  reason: string;
  all?: true;
  maxDelta?: string;
  dryRun?: true;
  dispute?: true;
}

const DONE = { approve: 'approved', reject: 'rejected', reopen: 'reopened' };

const withFilters = (command: Command): Command =>
  command
    .option('--cycle <cycle>', 'only this cycle')
    .option('--node <node>', 'only this node')
    .option('--from <date>', 'only operating days from this one')
    .option('--to <date>', 'only operating days up to this one');

function filtersOf({ cycle, node, from, to }: Narrowing): View['filters'] {
  const wanted = [
    ['cycle', 'is', cycle],
    ['node', 'is', node],
    ['operatingDay', 'atLeast', from],
    ['operatingDay', 'atMost', to],
  ] as const;
  return wanted.flatMap(([column, test, value]) => (value === undefined ? [] : { column, test, values: [value] }));
}

function usage(cause: string, remedy: string): never {
  refuse({ code: 'usage', cause, remedy });
}

const lineId = (id: string): number =>
  /^[1-9]\d{0,14}$/.test(id)
    ? Number(id)
    : usage(`${quoted(id)} is not a line's id.`, 'Give ids from "tieout review list".');

function linesOf(ids: string[], flags: Flags): InputOf<'review.decide'>['lines'] {
  const filters = filtersOf(flags);
  if (flags.all && ids.length > 0) usage('Both ids and --all were given.', 'Give one or the other.');
  if (flags.all) return { view: { filters }, maxDelta: flags.maxDelta };
  if (filters.length > 0 || flags.maxDelta !== undefined)
    usage('A filter or a cap needs --all.', 'Add --all, and give no ids.');
  if (ids.length === 0) usage('No line was named.', 'Give ids from "tieout review list".');
  return { ids: ids.map(lineId) };
}

function decisionText(verb: Verb, result: OutputOf<'review.preview' | 'review.decide'>, isDone: boolean): string {
  const { lines, postings, net, gross, largest, others, rejected, disputed } = result;
  const head = `${counted(lines, 'line')} ${isDone ? '' : 'would be '}${DONE[verb]}`;
  return [
    postings === 0
      ? `${head}. Nothing posts.`
      : `${head}: net ${showMoney(net, { signed: true })}, gross ${showMoney(gross)}.`,
    postings > 0 &&
      textTable(
        [postings > largest.length ? 'Largest' : 'Line', 'Node', 'Operating day', 'Cycle', 'Seq', 'Posts', 'GL period'],
        largest.map((line) => [
          line.id,
          line.node,
          line.operatingDay,
          line.cycle,
          line.seq,
          showNumber(line.delta, 2),
          line.period,
        ]),
      ),
    rejected.lines > 0 &&
      `Rejected: net ${showMoney(rejected.net, { signed: true })}. These chains then dispute ${showMoney(disputed)}.`,
    'protested' in result && result.protested && `It would open a dispute for ${showMoney(result.protested)}.`,
    'dispute' in result &&
      result.dispute &&
      `Dispute ${result.dispute.reference} is open for ${showMoney(result.dispute.amount)}. Make its package with "tieout review package" and the same ids.`,
    others.posted > 0 && `That includes ${counted(others.posted, 'line')} that waited for the chain's first posting.`,
    others.superseded > 0 && `It supersedes ${counted(others.superseded, 'other line')}.`,
    others.inDispute > 0 && `It puts ${counted(others.inDispute, 'later line')} in dispute too.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** A person at a terminal is asked before rejected dollars post. This gives the stamp of what they agreed to. */
async function agreement(terminal: Terminal, choice: InputOf<'review.preview'>): Promise<string | undefined> {
  if (choice.verb !== 'approve' || terminal.options.json || !process.stdin.isTTY || !process.stderr.isTTY)
    return undefined;
  const { overruled, warnings, net, stamp } = await terminal.call('review.preview', choice);
  if (overruled === 0) return stamp;
  terminal.warn(warnings);
  if (await askYesOrNo(`Post ${showMoney(net, { signed: true })}?`)) return stamp;
  refuse({ code: 'review.declined', cause: 'Nothing was approved.', remedy: 'Answer y to post it.' });
}

function decision(review: Command, terminal: Terminal, verb: Verb): Command {
  return review
    .command(verb)
    .argument('[id...]', 'ids from the review list')
    .option('--reason <text>', 'why, for the audit log (needed)')
    .option('--dry-run', 'only show what it would do')
    .action(async (ids: string[], flags: Flags) => {
      const choice = { verb, lines: linesOf(ids, flags), dispute: flags.dispute };
      const result = await (flags.dryRun
        ? terminal.call('review.preview', choice)
        : terminal.call('review.decide', {
            ...choice,
            reason: flags.reason,
            stamp: await agreement(terminal, choice),
          }));
      terminal.warn([...(result.undecided ? [result.undecided.note] : []), ...result.warnings]);
      terminal.print(result, () => decisionText(verb, result, !flags.dryRun));
    });
}

export function registerReview(program: Command, terminal: Terminal): void {
  const review = program.command('review').description('decide held revisions and conflicts');
  withFilters(review.command('list').description('held lines and conflicts, with what each alone would post'))
    .option('--rejected', 'the rejected lines instead, which can be reopened')
    .action(async (flags) => {
      const list = flags.rejected ? 'rejected' : 'waiting';
      terminal.print(await terminal.call('review.list', { list, view: { filters: filtersOf(flags) } }), (lines) =>
        lines.length === 0
          ? `No line is ${list}.`
          : textTable(
              ['Id', 'Node', 'Operating day', 'Cycle', 'Seq', 'Statement', 'Would post', 'Age', 'Window', 'Reason'],
              lines.map((line) => [
                line.id,
                line.node,
                line.operatingDay,
                line.cycle,
                line.seq,
                showNumber(line.amount, 2),
                showNumber(line.delta, 2),
                line.ageDays,
                line.windowDays,
                line.reason,
              ]),
            ),
      );
    });
  withFilters(decision(review, terminal, 'approve').description('post lines, all or nothing'))
    .option('--dispute', 'under protest: also open a dispute for what they post')
    .option('--all', 'every out_of_window line that fits the filters')
    .option('--max-delta <dollars>', 'with --all: in each chain, stop at the first line that would post more');
  decision(review, terminal, 'reject').description('put held lines in dispute, or dismiss conflicts');
  decision(review, terminal, 'reopen').description('put rejected lines back in the review list');
  withPackage(review, terminal, 'rejected lines, or those approved under protest,', (ids) => ({
    lines: ids.map(lineId),
  }));
}
