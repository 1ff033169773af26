import type { Command } from 'commander';
import type { InputOf, OutputOf } from '../../core/app/map.ts';
import { counted, refuse } from '../../core/base/problem.ts';
import { showMoney } from '../../core/base/values/display.ts';
import { repeated, splitPair } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

type Change = InputOf<'controls.propose'>['change'];

function controlsText(controls: OutputOf<'controls.show'>): string {
  return [
    textTable(
      ['Cycle', 'Window (days)', 'GL account', 'Period offset (days)'],
      controls.cycles.map(({ cycle, windowDays, account, offsetDays }) => [cycle, windowDays, account, offsetDays]),
    ),
    `Materiality: ${showMoney(controls.materiality)}. Payable account: ${controls.payableAccount}.`,
    ...(controls.costCentres.length > 0 ? [textTable(['Node', 'Cost centre'], controls.costCentres)] : []),
    `Window for bills' adjustments: ${controls.adjustmentMonths === null ? "each cycle's own" : counted(controls.adjustmentMonths, 'month')}.`,
    ...(controls.itemAccounts.length > 0
      ? [textTable(['Billing line item', 'GL account'], controls.itemAccounts)]
      : []),
    ...(controls.partyAccounts.length > 0 ? [textTable(['Party', 'GL account'], controls.partyAccounts)] : []),
    ...(controls.partyPayables.length > 0 ? [textTable(['Party', 'Payable account'], controls.partyPayables)] : []),
    ...controls.proposals.map(
      ({ proposal, summary, effect, by, reason }) =>
        `Proposal ${proposal}, by ${by} (${reason}): ${summary}.\n  ${effect}`,
    ),
  ].join('\n\n');
}

async function propose(terminal: Terminal, change: Change, flags: { reason: string; dryRun?: true }): Promise<void> {
  if (flags.dryRun) {
    const preview = await terminal.call('controls.preview', { change });
    return terminal.print(preview, ({ summary, effect }) => `${summary}.\n${effect}\nNothing was changed.`);
  }
  const proposed = await terminal.call('controls.propose', { change, reason: flags.reason });
  terminal.print(proposed, ({ proposal, summary, effect, inForce }) => {
    const next = inForce ? 'It is in force from now on.' : `Proposal ${proposal} waits for a second person's approval.`;
    return `${summary}.\n${effect}\n${next}`;
  });
}

/** A parent command that shows the controls and decides proposals. Gives its `propose`, for the caller to finish. */
function control(parent: Command, terminal: Terminal): Command {
  parent.action(async () => terminal.print(await terminal.call('controls.show', {}), controlsText));
  for (const verb of ['approve', 'reject']) {
    parent
      .command(verb)
      .description(`${verb} another person's proposal`)
      .argument('<number>', "the proposal's number", Number)
      .requiredOption('--reason <text>', 'why, for the audit log')
      .action(async (proposal: number, { reason }) => {
        const decided = await terminal.call('controls.decide', { proposal, approve: verb === 'approve', reason });
        terminal.print(
          decided,
          ({ summary, inForce }) => `${inForce ? 'In force from now on' : 'Rejected'}: ${summary}.`,
        );
      });
  }
  return parent
    .command('propose')
    .description('propose a change, and see what it would have done to past lines')
    .option('--reason <text>', 'why, for the audit log')
    .option('--dry-run', 'only show what it would have done');
}

export function registerControls(ledger: Command, terminal: Terminal): void {
  control(ledger.command('cycles').description('show or change the cycle table'), terminal)
    .argument('<cycle>', 'such as DA; a new name adds a cycle')
    .option('--window <days>', 'the revision window', Number)
    .option('--account <account>', 'the GL account')
    .option('--offset <days>', 'days added to the posting date to find the GL period', Number)
    .action((cycle: string, flags) => {
      const terms = { windowDays: flags.window, account: flags.account, offsetDays: flags.offset };
      return propose(terminal, { control: 'cycles', cycle, ...terms }, flags);
    });
  control(
    ledger.command('bills').description("show or change the window and the GL accounts for bills' lines"),
    terminal,
  )
    .option('--window-months <months>', `the window for adjustments; "none" leaves them their cycle's`)
    .option(
      '--item-account <item=account>',
      "an item's GL account; OTHER= is for all but energy, FTRs and capacity; ITEM= takes it away",
      repeated,
    )
    .action(({ windowMonths, itemAccount, ...flags }) => {
      if ((windowMonths === undefined) === (itemAccount === undefined)) {
        const remedy = 'Give either --window-months or --item-account.';
        refuse({ code: 'usage', cause: 'A proposal changes one control.', remedy });
      }
      const itemAccounts = itemAccount?.map((pair: string) => splitPair(pair, 'ITEM=ACCOUNT'));
      if (itemAccounts) return propose(terminal, { control: 'items', itemAccounts }, flags);
      const adjustmentMonths = windowMonths === 'none' ? null : Number(/^\d+$/.exec(windowMonths)?.[0]);
      return propose(terminal, { control: 'adjustments', adjustmentMonths }, flags);
    });
  control(ledger.command('settings').description("show or change materiality and the journal's accounts"), terminal)
    .option('--materiality <dollars>', 'above this a revision raises an alert, and a break needs an approver')
    .option('--payable-account <account>', "the other side of the journal's entries")
    .option('--cost-centre <node=centre>', "a node's cost centre; NODE= takes it away", repeated)
    .option(
      '--party-account <party=account>',
      "the GL account of a party's accruals; OTHER= is for all but PJM; PARTY= takes it away",
      repeated,
    )
    .option('--party-payable <party=account>', "the other side of a party's accruals, given in the same way", repeated)
    .action(({ materiality, payableAccount, costCentre, partyAccount, partyPayable, ...flags }) => {
      const pairs = (given: string[] | undefined, form: string) => given?.map((pair) => splitPair(pair, form));
      const accounts = {
        payableAccount,
        costCentres: pairs(costCentre, 'NODE=CENTRE'),
        partyAccounts: pairs(partyAccount, 'PARTY=ACCOUNT'),
        partyPayables: pairs(partyPayable, 'PARTY=ACCOUNT'),
      };
      if (materiality === undefined) return propose(terminal, { control: 'accounts', ...accounts }, flags);
      if (!Object.values(accounts).some(Boolean))
        return propose(terminal, { control: 'materiality', materiality }, flags);
      refuse({ code: 'usage', cause: 'Materiality is a control of its own.', remedy: 'Propose it by itself.' });
    });
}
