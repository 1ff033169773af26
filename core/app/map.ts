import type * as z from 'zod';
import { quoted, refuse } from '../base/problem.ts';
import type { Command } from '../store/command.ts';

/** Every command, as `subject.verb`. A subject is loaded on first use, which keeps the command line quick to start. */
export const SUBJECTS = {
  accounts: () => import('./commands/accounts.ts'),
  audit: () => import('./commands/audit.ts'),
  breaks: () => import('./commands/breaks.ts'),
  controls: () => import('./commands/controls.ts'),
  demo: () => import('./demo/commands.ts'),
  disputes: () => import('./commands/disputes.ts'),
  files: () => import('./commands/files.ts'),
  ledger: () => import('./commands/ledger.ts'),
  models: () => import('./commands/models.ts'),
  prices: () => import('./commands/prices.ts'),
  results: () => import('./commands/results.ts'),
  review: () => import('./commands/review.ts'),
  runs: () => import('./commands/runs.ts'),
  search: () => import('./commands/search.ts'),
  setup: () => import('./commands/setup.ts'),
  today: () => import('./commands/today.ts'),
  workspace: () => import('./commands/workspace.ts'),
};

type Subject = keyof typeof SUBJECTS;
type Verbs<S extends Subject> = Awaited<ReturnType<(typeof SUBJECTS)[S]>>['commands'];

export type CommandName = { [S in Subject]: `${S}.${keyof Verbs<S> & string}` }[Subject];

type Named<Name> = Name extends `${infer S extends Subject}.${infer Verb}` ? Verbs<S>[Verb & keyof Verbs<S>] : never;

export type InputOf<Name extends CommandName> = Named<Name> extends { input: infer Schema } ? z.input<Schema> : never;
export type OutputOf<Name extends CommandName> = Named<Name> extends Command<z.ZodType, infer Output> ? Output : never;

/** How the command line, the window and the demo all reach the core. */
export type Call = <Name extends CommandName>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name>>;

export async function findCommand(name: string): Promise<Command> {
  const [subject, verb] = name.split('.');
  const verbs: Record<string, Command> = Object.hasOwn(SUBJECTS, subject)
    ? (await SUBJECTS[subject as Subject]()).commands
    : {};
  if (Object.hasOwn(verbs, verb)) return verbs[verb];
  refuse({ code: 'command.unknown', cause: `There is no command ${quoted(name)}.`, remedy: 'Check the name.' });
}
