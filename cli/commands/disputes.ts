import type { Command } from 'commander';
import type { InputOf, OutputOf } from '../../core/app/map.ts';
import { counted } from '../../core/base/problem.ts';
import { showMoney } from '../../core/base/values/display.ts';
import type { Terminal } from '../terminal.ts';
import { lapsingText, listText, settlementText, storyText } from './dispute-text.ts';

type PackageInput = InputOf<'disputes.package'>;

const UNNAMED =
  'The model names no counterparty for these rows, so they may be of several firms. Say whom they are for with --to, or check before you send it.';

/** Adds `package` to the commands for breaks, or for rejected lines. */
export function withPackage(
  parent: Command,
  terminal: Terminal,
  what: string,
  about: (ids: string[]) => PackageInput['about'],
): void {
  parent
    .command('package')
    .description(`make the zip that disputes ${what} with the other party`)
    .argument('<id...>')
    .requiredOption('--out <file>', 'a .zip file')
    .option('--to <party>', 'whom the rows are for, where the model does not say')
    .option('--reference <text>', 'default: the next number; one in use makes a revision, which keeps all its items')
    .option('--due <date>', "when the reply is due (default: after the party's deadline)")
    .action(async (ids: string[], flags: Omit<PackageInput, 'about'>) => {
      const {
        summary: _,
        stamp: __,
        isUnnamed,
        ...sent
      } = await terminal.call('disputes.package', { about: about(ids), ...flags });
      const { reference, revision, party, amount, count, partners, due } = sent;
      const warnings = isUnnamed && flags.to === undefined ? [UNNAMED, ...sent.warnings] : sent.warnings;
      const name = revision > 1 ? `${reference}, revision ${revision},` : reference;
      const along = partners > 0 ? ` The claim is net of ${counted(partners, 'partner break')} that came along.` : '';
      terminal.warn(warnings);
      terminal.print(
        { ...sent, warnings },
        () =>
          `Wrote ${flags.out}: dispute ${name} with ${party}, ${showMoney(amount)} on ${counted(count, 'item')}, due ${due}.${along}`,
      );
    });
}

function registerSteps(disputes: Command, terminal: Terminal): void {
  const about = (name: string, description: string): Command =>
    disputes.command(name).description(description).argument('<reference>');
  function report(verb: string, done: OutputOf<'disputes.recover'>): void {
    terminal.warn(done.warnings);
    terminal.print(done, () => settlementText(verb, done));
  }
  about('reply', "record the other party's answer")
    .requiredOption('--text <text>', 'what they said')
    .option('--attach <file>', 'a file to keep with it; may be repeated', (file, files?: string[]) => [
      ...(files ?? []),
      file,
    ])
    .action(async (reference: string, flags: { text: string; attach?: string[] }) =>
      terminal.print(
        await terminal.call('disputes.reply', { reference, ...flags }),
        (done) =>
          `Recorded their reply to ${done.reference}${done.attachments.length > 0 ? `, with ${counted(done.attachments.length, 'attachment')}` : ''}.`,
      ),
    );
  about('attachment', "save a reply's attachment again")
    .argument('<name>', 'its name, or the start of its hash')
    .requiredOption('--out <file>', 'where to save it')
    .action(async (reference: string, attachment: string, { out }: { out: string }) =>
      terminal.print(
        await terminal.call('disputes.saveAttachment', { reference, attachment, out }),
        () => `Wrote ${out}.`,
      ),
    );
  about('recover', 'record money that came back')
    .argument('<amount>', "dollars, in the claim's sign")
    // Else -1,250.50 would be taken for an option.
    .allowUnknownOption()
    .option('--reason <text>', 'why, for the audit log (needed)')
    .option('--credit <id>', 'the credit that it came as, of those that "disputes show" suggests')
    .action(async (reference: string, amount: string, flags: { reason: string; credit?: string }) =>
      report('Recovered', await terminal.call('disputes.recover', { reference, amount, ...flags })),
    );
  about('write-off', 'end a dispute by giving up the rest')
    .option('--reason <text>', 'why, for the audit log (needed)')
    .action(async (reference: string, { reason }: { reason: string }) =>
      report('Wrote off', await terminal.call('disputes.writeOff', { reference, reason })),
    );
}

export function register(program: Command, terminal: Terminal): void {
  const disputes = program.command('disputes').description('follow disputes from their claim to their end');
  disputes
    .command('list')
    .description('every dispute, the open ones first')
    .action(async () => terminal.print(await terminal.call('disputes.list', {}), listText));
  disputes
    .command('show')
    .description('the claim, what its items amount to now, credits that match, and the timeline')
    .argument('<reference>')
    .action(async (reference: string) => {
      const story = await terminal.call('disputes.show', { reference });
      terminal.warn(story.warnings);
      terminal.print(story, storyText);
    });
  registerSteps(disputes, terminal);
  disputes
    .command('deadline')
    .description('set how long a market or counterparty has to reply, or we have to file')
    .argument('<party>', 'such as PJM')
    .argument('<days>', 'counted from the day of the package', Number)
    .option('--to-file', 'how long we have to raise a dispute, from the day a break is first seen')
    .action(async (party: string, days: number, { toFile }: { toFile?: true }) => {
      await terminal.call('disputes.setDeadline', { party, days, kind: toFile ? 'file' : 'reply' });
      terminal.print({ party, days, toFile }, () =>
        toFile
          ? `We have ${counted(days, 'day')} to raise a dispute with ${party}.`
          : `${party} has ${counted(days, 'day')} to reply to later disputes.`,
      );
    });
  disputes
    .command('lapsing')
    .description('breaks whose time to file a dispute is nearly up, or up')
    .action(async () => terminal.print(await terminal.call('disputes.lapsing', {}), lapsingText));
}
