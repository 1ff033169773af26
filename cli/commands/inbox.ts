import { Option, type Command } from 'commander';
import type { OutputOf } from '../../core/app/map.ts';
import { counted, refuse } from '../../core/base/problem.ts';
import { readOptionsOf } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';
import { registerSweeps } from './sweeps.ts';

type Rule = Omit<OutputOf<'inbox.list'>[number], 'stamp'>;

const standing = ({ awaitsApproval, approvedBy }: Rule): string =>
  awaitsApproval ? 'awaits approval' : approvedBy ? `approved by ${approvedBy}` : 'in force';

const ruleList = (rules: Rule[]): string =>
  rules.length === 0
    ? 'The inbox has no rule yet. "tieout inbox add" makes one.'
    : textTable(
        ['Rule', 'Folder', 'Files', 'Go to', 'Due', 'Lag', 'Since', 'By', ''],
        rules.map((rule) => {
          const { name, folder, match, kind, model, source, due, lag, since, by } = rule;
          return [name, folder, match, model ? `${model}: ${source}` : kind, due, lag, since, by, standing(rule)];
        }),
      );

function kindOf({ model, prices, ledger }: Record<string, unknown>): Rule['kind'] {
  if ([model, prices, ledger].filter(Boolean).length === 1) return model ? 'model' : prices ? 'prices' : 'ledger';
  refuse({
    code: 'usage',
    cause: "A rule's files go to one place.",
    remedy: 'Give --model and --source, or --prices, or --ledger.',
  });
}

function registerRoutes(inbox: Command, terminal: Terminal): void {
  const route = inbox.command('route').description('give new breaks an owner');
  route
    .command('list', { isDefault: true })
    .description('list the routes, in the order in which they are tried')
    .action(async () =>
      terminal.print(await terminal.call('inbox.routes', {}), (routes) =>
        textTable(
          ['Route', 'Owner', 'Model', 'Counterparty', 'Cause'],
          routes.map((one) => [one.route, one.owner, one.model, one.counterparty, one.cause]),
        ),
      ),
    );
  route
    .command('add <owner>')
    .description('give this person the new breaks that fit; with no option, those that no other route takes')
    .option('--model <name>', 'only breaks of this model')
    .option('--counterparty <name>', 'only breaks with this counterparty')
    .option('--cause <cause>', 'only breaks with this cause, such as hour_shift')
    .action(async (owner: string, flags) =>
      terminal.print(
        await terminal.call('inbox.route', { owner, ...flags }),
        (made) => `Added route ${made.route}, to ${made.owner}.`,
      ),
    );
  route
    .command('remove <route>')
    .description('remove a route; breaks keep their owners')
    .action(async (number: string) =>
      terminal.print(await terminal.call('inbox.unroute', { route: Number(number) }), () => `Removed route ${number}.`),
    );
}

function registerDismiss(inbox: Command, terminal: Terminal): void {
  inbox
    .command('dismiss [file...]')
    .description('take refused files off the list until they change, or missed days, or an emptied folder')
    .option('--rule <name>', 'only for this rule')
    .option('--missed <date...>', "the rule's files of these dates will not come")
    .option('--emptied', "the rule's folder was cleared on purpose")
    .option('--reason <text>', 'for the log')
    .action(async (files: string[], { missed, emptied, ...flags }) => {
      const isAbsence = Boolean(missed ?? emptied);
      if (isAbsence ? files.length > 0 || !flags.rule : files.length === 0)
        refuse({
          code: 'usage',
          cause: 'It is not clear what to dismiss.',
          remedy: 'Name refused files, or give --rule with --missed or --emptied.',
        });
      if (isAbsence)
        return terminal.print(
          await terminal.call('inbox.excuse', { ...flags, dates: missed, isEmptied: emptied }),
          ({ rule }) => `Dismissed for the rule ${rule}.`,
        );
      terminal.print(
        await terminal.call('inbox.dismiss', { files, ...flags }),
        ({ dismissed }) => `Dismissed ${counted(dismissed, 'file')}.`,
      );
    });
}

export function register(program: Command, terminal: Terminal): void {
  const inbox = program.command('inbox').description('take in the files that land in folders');
  inbox
    .command('add <name>')
    .description('add a rule, or change the one of this name')
    .requiredOption('--folder <folder>', 'where the files land')
    .requiredOption('--match <pattern>', 'their names, with * and ?, and {date} for the business date')
    .option('--model <name>', 'run them in this model')
    .option('--source <name>', "as this one of the model's sources")
    .option('--prices', 'import them as prices')
    .option('--ledger', 'import them into the ledger')
    .option('--due <time>', "when a business day's file is late, such as 06:30")
    .option('--lag <days>', 'expect the date this many business days back', Number)
    .option('--since <date>', 'leave alone the files from before this date')
    .addOption(new Option('--market <market>', 'for prices whose files do not say').choices(['da', 'rt']))
    .action(async (name: string, { prices, ledger, ...flags }) => {
      const kind = kindOf({ ...flags, prices, ledger });
      const options = readOptionsOf(terminal.options, flags.source);
      const [rule] = await terminal.call('inbox.add', { rules: [{ ...flags, name, kind, options }] });
      terminal.print(
        rule,
        () => `The rule ${rule.name} ${rule.awaitsApproval ? "awaits a second person's approval" : 'is in force'}.`,
      );
    });
  inbox
    .command('list')
    .description('list the rules')
    .action(async () => terminal.print(await terminal.call('inbox.list', {}), ruleList));
  for (const [verb, done, description] of [
    ['remove', 'Removed', 'remove a rule; what it has taken stays'],
    ['approve', 'Approved', "put another person's new or changed rule in force"],
  ] as const) {
    inbox
      .command(`${verb} <name>`)
      .description(description)
      .option('--reason <text>', 'for the log')
      .action(async (name: string, { reason }) =>
        terminal.print(await terminal.call(`inbox.${verb}`, { name, reason }), () => `${done} the rule ${name}.`),
      );
  }
  registerDismiss(inbox, terminal);
  registerSweeps(inbox, terminal);
  registerRoutes(inbox, terminal);
}
