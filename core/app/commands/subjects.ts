import type * as z from 'zod';
import type { Command } from '../../store/command.ts';

/** The commands that work on a workspace. A subject is loaded on first use, which keeps the command line quick to start. */
export const DESK_SUBJECTS = {
  accounts: () => import('./accounts.ts'),
  audit: () => import('./audit.ts'),
  breaks: () => import('./breaks.ts'),
  calculations: () => import('./calculations.ts'),
  checkout: () => import('./checkout.ts'),
  controls: () => import('./controls.ts'),
  disputes: () => import('./disputes.ts'),
  drill: () => import('./drill.ts'),
  files: () => import('./files.ts'),
  inbox: () => import('./inbox.ts'),
  ledger: () => import('./ledger.ts'),
  models: () => import('./models.ts'),
  monthEnd: () => import('./month-end.ts'),
  pdf: () => import('./pdf.ts'),
  prices: () => import('./prices.ts'),
  results: () => import('./results.ts'),
  review: () => import('./review.ts'),
  runs: () => import('./runs.ts'),
  search: () => import('./search.ts'),
  setup: () => import('./setup.ts'),
  today: () => import('./today.ts'),
  workspace: () => import('./workspace.ts'),
};

type Subjects = Record<string, () => Promise<{ commands: object }>>;
type Verbs<Load extends Subjects[string]> = Awaited<ReturnType<Load>>['commands'];

export type NameIn<All extends Subjects> = {
  [Subject in keyof All & string]: `${Subject}.${keyof Verbs<All[Subject]> & string}`;
}[keyof All & string];

type Named<All extends Subjects, Name> = Name extends `${infer Subject extends keyof All & string}.${infer Verb}`
  ? Verbs<All[Subject]>[Verb & keyof Verbs<All[Subject]>]
  : never;

export type InputIn<All extends Subjects, Name> =
  Named<All, Name> extends { input: infer Schema } ? z.input<Schema> : never;
export type OutputIn<All extends Subjects, Name> =
  Named<All, Name> extends Command<z.ZodType, infer Output> ? Output : never;

export type CallIn<All extends Subjects> = <Name extends NameIn<All>>(
  name: Name,
  input: InputIn<All, Name>,
) => Promise<OutputIn<All, Name>>;

/** What the demo, which is a command itself, may call. */
export type DeskCall = CallIn<typeof DESK_SUBJECTS>;
