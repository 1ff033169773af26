import { Option, type Command } from 'commander';
import type { InputOf } from '../../core/app/map.ts';
import { counted, refuse } from '../../core/base/problem.ts';
import { showMoney, showMonth, showNumber, showPayment } from '../../core/base/values/display.ts';
import type { CheckoutBoard, CheckoutParty, CheckoutRow } from '../../core/desk/checkout/board.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

type Flags<Name extends 'checkout.agree' | 'checkout.reopen' | 'checkout.show'> = Omit<InputOf<Name>, 'counterparty'>;

const dollars = (...amounts: (string | null)[]): string[] => amounts.map((amount) => showNumber(amount, 2));

const stateOf = ({ state, agreement, disputes }: CheckoutRow | CheckoutParty): string =>
  [state, ...(agreement?.isOutOfDate ? ['agreement out of date'] : []), ...disputes].join(', ');

const summary = (parties: readonly (CheckoutRow | CheckoutParty)[]): string =>
  textTable(
    ['Counterparty', 'State', 'Net', 'Invoiced', 'Difference', 'Disputed', 'Payable', 'Due'],
    parties.map((one) => [
      one.counterparty,
      stateOf(one),
      ...dollars(one.net, one.invoiced, one.difference, one.disputed, one.payable),
      one.due,
    ]),
  );

const listing = ({ month, counterparties }: CheckoutBoard): string =>
  month === null || counterparties.length === 0
    ? 'No deals are stored for the month. "tieout calculate checkout" or "tieout reconcile checkout" stores them.'
    : `${showMonth(month)}. Amounts are positive when we pay.\n${summary(counterparties)}`;

function story(party: CheckoutParty): string {
  const deals = party.deals.map((one) => [
    one.deal,
    one.side,
    showNumber(one.quantity),
    ...dollars(one.amount),
    one.status,
  ]);
  const breaks = party.breaks.map((one) => [
    one.id,
    one.deal ?? 'total',
    ...dollars(one.impact),
    one.evidence ?? one.status,
  ]);
  return [
    `${showMonth(party.month)}\n${summary([party])}`,
    textTable(['Deal', 'Side', 'Quantity', 'Amount', 'Status'], deals),
    ...(breaks.length > 0 ? [textTable(['Break', 'Deal', 'Impact', 'Why'], breaks)] : []),
  ].join('\n\n');
}

export function register(program: Command, terminal: Terminal): void {
  const checkout = program.command('checkout').description("each counterparty's month: its net, invoice and agreement");
  const verb = (name: string, description: string, isDefault = false): Command =>
    checkout
      .command(name, { isDefault })
      .description(description)
      .option('--month <month>', 'such as 2026-11 (default: the latest)');

  verb('list', "list the month's counterparties", true).action(async (flags: Flags<'checkout.show'>) => {
    const board = await terminal.call('checkout.list', flags);
    terminal.warn(board.counterparties.flatMap((one) => one.cautions.map((text) => `${one.counterparty}: ${text}`)));
    terminal.print(board, listing);
  });
  verb('show <counterparty>', 'show its deals and breaks').action(
    async (counterparty: string, flags: Flags<'checkout.show'>) => {
      const party = await terminal.call('checkout.show', { counterparty, ...flags });
      terminal.warn(party.cautions);
      terminal.print(party, story);
    },
  );
  verb('statement <counterparty>', 'write its netting statement')
    .requiredOption('--out <file>', 'an .html file')
    .action(async (counterparty: string, flags: Flags<'checkout.show'> & { out: string }) => {
      const { warnings } = await terminal.call('checkout.statement', { counterparty, ...flags });
      terminal.warn(warnings);
      terminal.print({ out: flags.out, warnings }, () => `Wrote ${flags.out}.`);
    });
  verb('agree <counterparty>', 'record that the month is agreed')
    .addOption(new Option('--at <figure>', 'which figure, where they differ').choices(['net', 'invoiced']))
    .option('--reason <text>', 'needed unless the invoice ties')
    .option('--stamp <stamp>', 'agree only the figures that "show --json" gave with this stamp')
    .action(async (counterparty: string, flags: Flags<'checkout.agree'>) =>
      terminal.print(
        await terminal.call('checkout.agree', { counterparty, ...flags }),
        (agreed) => `Agreed ${showMonth(agreed.month)}. ${showPayment(agreed.amount, agreed.counterparty)}.`,
      ),
    );
  verb('reopen <counterparty>', 'take an agreement back')
    .requiredOption('--reason <text>')
    .action(async (counterparty: string, flags: Flags<'checkout.reopen'>) => {
      await terminal.call('checkout.reopen', { counterparty, ...flags });
      terminal.print({ counterparty }, () => `The month is open again with ${counterparty}.`);
    });
  verb('dispute <counterparty>', 'make the zip that disputes its breaks')
    .requiredOption('--out <file>', 'a .zip file')
    .option('--reference <text>', 'default: the next number')
    .option('--due <date>', "when the reply is due (default: after the party's deadline)")
    .action(async (counterparty: string, { month, ...flags }: Flags<'checkout.show'> & { out: string }) => {
      const { breaks, cautions } = await terminal.call('checkout.show', { counterparty, month });
      if (breaks.length === 0) {
        const cause = `No break is outstanding against an invoice of ${counterparty}.`;
        refuse({ code: 'checkout.noBreak', cause, remedy: cautions.at(-1) ?? 'Check the month and the name.' });
      }
      const about = { breaks: { ids: breaks.map(({ id }) => id) } };
      const { reference, amount, count, warnings } = await terminal.call('disputes.package', { about, ...flags });
      const { payable, due, counterparty: name } = await terminal.call('checkout.show', { counterparty, month });
      const rest = payable === null ? '' : ` Undisputed, and due ${due}: ${showPayment(payable, name)}.`;
      terminal.warn(warnings);
      terminal.print(
        { reference, amount, count, payable, warnings },
        () => `Wrote ${flags.out}: dispute ${reference}, ${showMoney(amount)} on ${counted(count, 'item')}.${rest}`,
      );
    });
}
