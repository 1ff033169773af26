import { messageOf, quoted } from '../../base/problem.ts';
import type { Expression, Operation } from './expression.ts';
import { COMPONENTS, MARKETS } from './prices.ts';
import { FormulaFault, type Syntax } from './syntax.ts';

function patternFault(pattern: string): string | undefined {
  if (/\(\?<?[=!]|\\[1-9k]/.test(pattern.replaceAll('\\\\', '')))
    return 'a pattern cannot look around or refer back, so that it can never run away';
  try {
    RegExp(pattern);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

const oneOf =
  (what: string, choices: readonly string[]) =>
  (text: string): string | undefined =>
    choices.includes(text.toLowerCase()) ? undefined : `${quoted(text)} is no ${what}; use ${choices.join(', ')}`;

const OF_PRICES = [undefined, oneOf('market', MARKETS), oneOf('component', COMPONENTS)];

const CHECKS: Partial<Record<Operation, (((text: string) => string | undefined) | undefined)[]>> = {
  EXTRACT: [undefined, patternFault],
  PRICE: OF_PRICES,
  HOURPRICE: OF_PRICES,
  LMP: OF_PRICES,
};

/** An argument that is written out, and could never work, refuses the model rather than failing on every row. */
export function checkConstants(name: Operation, args: readonly Expression[], written: readonly Syntax[]): void {
  for (const [index, argument] of args.entries()) {
    const fault = argument.kind === 'constant' && CHECKS[name]?.[index]?.(argument.text);
    if (fault) throw new FormulaFault(written[index].at, fault);
  }
}
