import type { Command } from 'commander';
import { readOptionsOf } from '../options.ts';
import type { Terminal } from '../terminal.ts';
import { textTable } from '../text-table.ts';

export function register(program: Command, terminal: Terminal): void {
  const models = program.command('models').description('built-in and saved models');

  models
    .command('list')
    .description('list the models')
    .action(async () =>
      terminal.print(await terminal.call('models.list', {}), (all) =>
        textTable(
          ['Model', 'Version', 'Origin', 'Master', 'Matched with'],
          all.map(({ name, version, origin, awaitsApproval, master, sources }) => [
            name,
            version,
            awaitsApproval ? `${origin}, awaits approval` : origin,
            master,
            sources.join(', '),
          ]),
        ),
      ),
    );

  models
    .command('show')
    .description('print a model as JSON, to start from')
    .argument('<name>')
    .argument('[version]', 'default: the one that the name stands for', Number)
    .action(async (name: string, version?: number) => {
      const { bundle } = await terminal.call('models.show', { name, version });
      terminal.print(bundle.model, (model) => JSON.stringify(model, null, 2));
    });

  models
    .command('propose')
    .description('write a model for two files, whose sources are ours and theirs')
    .argument('<ours>', "the desk's own file")
    .argument('<theirs>', "the other side's file")
    .requiredOption('--out <file>', 'where to write the model, as MODEL.json')
    .action(async (ours: string, theirs: string, { out }: { out: string }) => {
      const optionsOf = (side: string) => readOptionsOf(terminal.options, side, ['ours', 'theirs']);
      const proposal = await terminal.call('setup.proposeFile', {
        ours: { path: ours, options: optionsOf('ours') },
        theirs: { path: theirs, options: optionsOf('theirs') },
        out,
      });
      terminal.print(proposal, ({ links, outcome }) => {
        const columns = textTable(
          ['Ours', 'Theirs', 'Type', 'Use', 'Allowing that'],
          links.map((link) => [link.ours, link.theirs, link.type, link.role, link.allowance]),
        );
        const counts = Object.entries(outcome?.counts ?? {}).map(([status, count]) => `${count} ${status}`);
        return `${columns}\n\nWrote ${out}. On these files it finds: ${counts.join(', ')}.`;
      });
      terminal.warn(proposal.warnings);
    });

  models
    .command('save')
    .description('save a model file and its scripts as a new version')
    .argument('<file>')
    .option('--reason <text>', 'why it changed')
    .action(async (file: string, flags: { reason?: string }) =>
      terminal.print(
        await terminal.call('models.saveFile', { file, ...flags }),
        ({ name, version, awaitsApproval }) =>
          `Saved ${name}, version ${version}.${awaitsApproval ? ' Its runs are what-if until a second person approves it.' : ''}`,
      ),
    );

  models
    .command('approve')
    .description("approve another person's version, so that its runs count")
    .argument('<name>')
    .argument('[version]', 'default: the newest', Number)
    .option('--reason <text>', 'why')
    .action(async (name: string, version: number | undefined, flags: { reason?: string }) =>
      terminal.print(
        await terminal.call('models.approve', { name, version, ...flags }),
        (approved) => `Approved ${approved.name}, version ${approved.version}.`,
      ),
    );

  models
    .command('reject')
    .description('turn down a version that awaits approval, or withdraw your own')
    .argument('<name>')
    .argument('[version]', 'default: the newest', Number)
    .requiredOption('--reason <text>', 'why')
    .action(async (name: string, version: number | undefined, flags: { reason: string }) =>
      terminal.print(
        await terminal.call('models.reject', { name, version, ...flags }),
        (rejected) => `Rejected ${rejected.name}, version ${rejected.version}.`,
      ),
    );
}
