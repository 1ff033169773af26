import { quoted, refuse } from '../base/problem.ts';
import type { Command } from '../store/command.ts';
import { DESK_SUBJECTS, type CallIn, type InputIn, type NameIn, type OutputIn } from './commands/subjects.ts';

/** Every command, as `subject.verb`. */
export const SUBJECTS = { ...DESK_SUBJECTS, demo: () => import('./demo/commands.ts') };

type Subject = keyof typeof SUBJECTS;

export type CommandName = NameIn<typeof SUBJECTS>;
export type InputOf<Name extends CommandName> = InputIn<typeof SUBJECTS, Name>;
export type OutputOf<Name extends CommandName> = OutputIn<typeof SUBJECTS, Name>;

/** How the command line and the window reach the core. */
export type Call = CallIn<typeof SUBJECTS>;

export async function findCommand(name: string): Promise<Command> {
  const [subject, verb] = name.split('.');
  const verbs: Record<string, Command> = Object.hasOwn(SUBJECTS, subject)
    ? (await SUBJECTS[subject as Subject]()).commands
    : {};
  if (Object.hasOwn(verbs, verb)) return verbs[verb];
  refuse({ code: 'command.unknown', cause: `There is no command ${quoted(name)}.`, remedy: 'Check the name.' });
}
