import jsep from 'jsep';
import { LIMITS } from '../../base/limits.ts';
import { messageOf, quoted } from '../../base/problem.ts';

/** A formula as it is written. `at` is where a part starts, from 0; a name also has its `end`. */
export type Syntax =
  | { kind: 'number' | 'text'; at: number; text: string }
  | { kind: 'name'; at: number; end: number; name: string }
  | { kind: 'call'; at: number; name: string; args: Syntax[] };

/** What is wrong at a position of a formula. Whoever knows the formula's place in its model makes it a refusal. */
export class FormulaFault extends Error {
  readonly at: number;
  readonly remedy: string | undefined;

  constructor(at: number, cause: string, remedy?: string) {
    super(cause);
    this.at = at;
    this.remedy = remedy;
  }
}

const LEVELS = [['=', '<>', '<', '<=', '>', '>='], ['&'], ['+', '-'], ['*', '/']];

jsep.removeAllBinaryOps();
jsep.removeAllUnaryOps();
jsep.removeAllLiterals();
LEVELS.forEach((operators, level) => operators.forEach((operator) => jsep.addBinaryOp(operator, level + 1)));
jsep.addUnaryOp('-');
jsep.addUnaryOp('+');

/** Excel's text, in which a quote is doubled and a backslash is itself; its bracketed names; and plain names and numbers. */
const TOKEN = /"((?:[^"]|"")*)"|\[([^\]]+)\]|([\p{L}_][\p{L}\p{N}_]*)|((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)/iuy;

// The library's own tokens are JavaScript's, and keep no position.
jsep.hooks.add('gobble-token', function (env) {
  const at = (TOKEN.lastIndex = this.index);
  const found = TOKEN.exec(this.expr);
  if (!found && this.char === '"') this.throwError('this text has no closing quote');
  if (!found && this.char === "'") this.throwError('text goes in double quotes');
  if (!found) return;
  const [, text, bracketed, name = bracketed, number] = found;
  const end = (this.index = TOKEN.lastIndex);
  const syntax: Syntax = name
    ? { kind: 'name', at, end, name }
    : { kind: number ? 'number' : 'text', at, text: number ?? text.replaceAll('""', '"') };
  this.gobbleSpaces();
  const token = { type: 'Token', syntax } as unknown as jsep.Expression;
  env.node = this.char === '(' ? this.gobbleTokenProperty(token) : token;
});

// Left alone, the library takes "MAX(1 000)" for two arguments.
jsep.hooks.add('after-expression', function ({ node }) {
  if (node && !['', ',', ')'].includes(this.char)) this.throwError(`${quoted(this.char)} was not expected here`);
});

function syntaxOf(node: jsep.Expression): Syntax {
  if (node.type === 'Token') return node.syntax as unknown as Syntax;
  const call = (name: string, parts: jsep.Expression[], at?: number): Syntax => {
    const args = parts.map(syntaxOf);
    return { kind: 'call', at: at ?? args[0].at, name, args };
  };
  const known = node as jsep.CoreExpression;
  if (known.type === 'BinaryExpression') return call(known.operator, [known.left, known.right]);
  if (known.type === 'UnaryExpression') return call(known.operator, [known.argument]);
  const callee = known.type === 'CallExpression' && syntaxOf(known.callee);
  if (callee && callee.kind === 'name') return call(callee.name.toUpperCase(), known.arguments, callee.at);
  const [, second] = (node.body ?? node.expressions ?? []) as jsep.Expression[];
  if (second) throw new FormulaFault(syntaxOf(second).at, "a comma only parts a function's arguments");
  throw new FormulaFault(0, 'this is not a formula');
}

/** The parser recurses, so depth is counted first. A sign before a value is a level too. */
function checkNesting(formula: string): void {
  let depth = 0;
  for (const { 0: token, index } of formula.matchAll(/"[^"]*"|[()]|[-+][-+\s]+/g)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (depth + (/^[-+]/.test(token) ? token.replace(/\s/g, '').length : 0) > LIMITS.nesting)
      throw new FormulaFault(index, `this is past the limit of ${LIMITS.nesting} levels of nesting`);
  }
}

/** What an Excel user may type, and this language would misread or could not explain. */
const HABITS: [pattern: RegExp, cause: string, remedy: string][] = [
  [/(?<=\d),0\d\d(?![\d.])/, 'this comma would start another argument', 'Write a number without commas, as 1000.'],
  [/(?<![\w.])(?:19|20)\d\d-\d\d-\d\d(?![\d.])/, 'this date would be a subtraction', 'Put it in double quotes.'],
  [/%/, 'there is no percent sign', 'Divide by 100.'],
  [/;/, 'a semicolon parts nothing', "Put commas between a function's arguments."],
  [/!=/, 'there is no "!="', 'Write <> for unequal.'],
  [/[“”]/, 'this quote is curly', 'Put text in straight double quotes.'],
];

function checkHabits(formula: string): void {
  const bare = formula.replace(/"[^"]*"?|\[[^\]]*\]/g, (text) => ' '.repeat(text.length));
  for (const [pattern, cause, remedy] of HABITS) {
    const at = bare.search(pattern);
    if (at >= 0) throw new FormulaFault(at, cause, remedy);
  }
}

/** Parses a formula, which may start with Excel's `=`. */
export function parseFormula(formula: string): Syntax {
  if (formula.length > LIMITS.formulaLength)
    throw new FormulaFault(LIMITS.formulaLength, `this is past the limit of ${LIMITS.formulaLength} characters`);
  checkNesting(formula);
  checkHabits(formula);
  let tree: jsep.Expression;
  try {
    tree = jsep(formula.replace(/^(\s*)=/, '$1 '));
  } catch (error) {
    const { index = 0, description = messageOf(error) } = error as { index?: number; description?: string };
    const cause = description
      .replace('expression', 'a value')
      .replace('missing unaryOp argument', 'a value is missing');
    throw new FormulaFault(index, cause[0].toLowerCase() + cause.slice(1));
  }
  return syntaxOf(tree);
}
