import { FormulaFault, parseFormula, type Syntax } from './syntax.ts';

/** A field's name as a formula must spell it. One with a closing bracket has no spelling. */
export const nameInFormula = (name: string): string => (/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : `[${name}]`);

export const textInFormula = (text: string): string => `"${text.replaceAll('"', '""')}"`;

function fieldsIn(syntax: Syntax): Extract<Syntax, { kind: 'name' }>[] {
  if (syntax.kind !== 'call') return syntax.kind === 'name' ? [syntax] : [];
  // A table may have the name of a field.
  return syntax.args.slice(syntax.name === 'LOOKUP' ? 1 : 0).flatMap(fieldsIn);
}

/** The formula with one field under another name, and all else as it is written. One that does not parse is left. */
export function withFieldRenamed(formula: string, from: string, to: string): string {
  try {
    return fieldsIn(parseFormula(formula))
      .filter(({ name }) => name === from)
      .reduceRight((text, { at, end }) => text.slice(0, at) + nameInFormula(to) + text.slice(end), formula);
  } catch (error) {
    if (error instanceof FormulaFault) return formula;
    throw error;
  }
}
