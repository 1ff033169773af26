import { BUILT_IN_FUNCTIONS } from '../models/plan-rules.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { ScriptPlace } from './faults.ts';
import type { Category, Registration } from './protocol.ts';

export interface Registered {
  category: Category;
  required: boolean;
  place: ScriptPlace;
}

const NAME = /^[\p{L}_$][\p{L}\p{N}_$.-]{0,199}$/u;

const isCategory = (value: unknown): value is Category => value === 'rule' || value === 'pre' || value === 'post';

/** Checks what a script registered, and adds it to the functions. */
export function register(functions: Map<string, Registered>, registration: Registration, place: ScriptPlace): void {
  const { name, category, required = true, isFunction } = registration;
  function wrong(cause: string, remedy: string): never {
    refuse({ code: 'script.registration', ...place, cause, remedy });
  }
  if (typeof name !== 'string' || !NAME.test(name)) {
    wrong(
      typeof name === 'string'
        ? `${quoted(name)} cannot be a function's name.`
        : 'A function is registered with no name.',
      'Give it a "name" of letters, digits and underscores, such as "half_cent".',
    );
  }
  const shown = quoted(name);
  if (Object.values(BUILT_IN_FUNCTIONS).flat().includes(name))
    wrong(`${shown} is the name of a built-in function.`, 'Choose another name.');
  const earlier = functions.get(name)?.place;
  if (earlier) wrong(`${shown} is registered already, in ${earlier.file}.`, 'Rename one of the two.');
  if (!isCategory(category)) wrong(`${shown} has no valid "category".`, 'It must be "rule", "pre" or "post".');
  if (typeof required !== 'boolean') wrong(`${shown} has a wrong "required".`, 'It must be true or false.');
  if (!isFunction) wrong(`${shown} has no "function".`, 'Add one: function: (rule, meta, master, matcher) => true.');
  functions.set(name, { category, required, place });
}
