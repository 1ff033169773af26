import { closest } from 'fastest-levenshtein';
import { quoted, refuse } from './problem.ts';

/** A place in a model, such as `matchers[0].passes[1].rules[2].master`, for naming what is wrong there. */
export class Place {
  readonly #model: string;
  readonly #path: string;

  constructor(model: string, path = '') {
    this.#model = model;
    this.#path = path;
  }

  at(...steps: PropertyKey[]): Place {
    const path = steps.reduce<string>(
      (so, step) => (typeof step === 'number' ? `${so}[${step}]` : `${so}${so && '.'}${String(step)}`),
      this.#path,
    );
    return new Place(this.#model, path);
  }

  refuse(cause: string, remedy = 'Correct the model.'): never {
    refuse({
      code: 'model.invalid',
      file: this.#model,
      cause: `${this.#path ? `At ${this.#path}: ` : ''}${cause}`,
      remedy,
    });
  }

  unknown(what: string, name: string, known: Iterable<string>): never {
    const choices = [...known];
    this.refuse(
      `there is no ${what} ${quoted(name)}.`,
      choices.length === 0
        ? `Add it to the model.`
        : `Did you mean ${quoted(closest(name, choices))}? The choices are: ${choices.slice(0, 30).join(', ')}.`,
    );
  }

  find<T>(what: string, name: string, known: ReadonlyMap<string, T>): T {
    return known.get(name) ?? this.unknown(what, name, known.keys());
  }

  refuseRepeats(what: string, named: readonly { name: string }[]): void {
    const twice = named.find(({ name }, index) => named.findIndex((other) => other.name === name) !== index);
    if (twice) this.refuse(`two ${what} are named ${quoted(twice.name)}.`, 'Give each a name of its own.');
  }
}
