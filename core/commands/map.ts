import type * as z from 'zod';
import { quoted, refuse } from '../problem.ts';
import type { Command } from './command.ts';

/** Every command, as `subject.verb`. A subject is loaded on first use, which keeps the command line quick to start. */
export const SUBJECTS = {
  accounts: () => import('./accounts.ts'),
  audit: () => import('./audit.ts'),
  breaks: () => import('./breaks.ts'),
  controls: () => import('./controls.ts'),
  demo: () => import('./demo.ts'),
  disputes: () => import('./disputes.ts'),
  files: () => import('./files.ts'),
  ledger: () => import('./ledger.ts'),
  models: () => import('./models.ts'),
  prices: () => import('./prices.ts'),
  results: () => import('./results.ts'),
  review: () => import('./review.ts'),
  runs: () => import('./runs.ts'),
  search: () => import('./search.ts'),
  setup: () => import('./setup.ts'),
  today: () => import('./today.ts'),
  workspace: () => import('./workspace.ts'),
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
