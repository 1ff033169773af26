import type { Pass, Rule } from '../models/plan-types.ts';
import { isFree, settle, stillFree, type Pool, type Row } from './rows.ts';
import { finder, inOrder, keyOf, nearRows, type Setting } from './rules.ts';

/** The row that a stored result pairs a master with. */
export type StoredPartner = (master: Row) => Row | undefined;

const pair = (master: Row, matcher: Row, { name }: Pass): void =>
  settle({ pass: name, masters: [master], matchers: [matcher] });

export function reviewPass(pass: Pass, { masters, matchers }: Pool, setting: Setting): void {
  const find = finder(pass.rules, matchers, setting);
  const suitors = new Map<Row, number>();
  const onlyChoices = masters.map((master) => {
    const found = find(master);
    for (const row of found) suitors.set(row, (suitors.get(row) ?? 0) + 1);
    return found.length === 1 ? found[0] : undefined;
  });
  onlyChoices.forEach((row, index) => row && suitors.get(row) === 1 && pair(masters[index], row, pass));
}

/** `collide` and `sum`. In the late round, with carried rows, a collision needs rows of both sides. */
export function keyedPass(pass: Pass, { masters, matchers }: Pool, isLate: boolean): void {
  for (const [key, rows] of Map.groupBy([...masters, ...matchers], keyOf(pass.rules))) {
    if (key === undefined) continue;
    const ours = rows.filter(({ side }) => side === 'master');
    const theirs = rows.filter(({ side }) => side === 'matcher');
    const hasBoth = ours.length > 0 && theirs.length > 0;
    const collides = pass.whenSeveral === 'collide' && (ours.length > 1 || theirs.length > 1);
    // Copies take only the room that they need, which counts in a million results.
    const result = { pass: pass.name, masters: ours.slice(), matchers: theirs.slice() };
    if (collides && (hasBoth || !isLate)) settle({ ...result, status: 'key_collision' });
    else if (hasBoth) settle({ ...result, isSum: pass.whenSeveral === 'sum' });
  }
}

/**
 * There may be many best assignments, so this follows the stored one wherever its pairs are free and pass the rules.
 * Then it makes any pair that can still be made, which the stored result will be found to lack.
 */
export function pairPass(pass: Pass, pool: Pool, storedPartner: StoredPartner, setting: Setting): void {
  const key = keyOf(pass.rules);
  const offered = new Set(pool.matchers);
  for (const master of pool.masters) {
    const row = storedPartner(master);
    if (!row || !offered.has(row) || !isFree(row) || key(row) === undefined || key(row) !== key(master)) continue;
    if (nearRows(pass.rules, master, [row], setting).length > 0) pair(master, row, pass);
  }
  const { masters, matchers } = stillFree(pool);
  const find = finder(pass.rules, matchers, setting);
  for (const master of masters) {
    const row = find(master).find(isFree);
    if (row) pair(master, row, pass);
  }
}

/** The rows that have a counterpart which passes all the required rules together. */
export function rowsInDoubt({ rules }: Pass, { masters, matchers }: Pool, setting: Setting): Set<Row> {
  const required = rules.filter((rule) => rule.required);
  const find = finder(required, matchers, setting);
  const rows = new Set<Row>();
  for (const master of masters) for (const row of find(master)) rows.add(master).add(row);
  return rows;
}

export function partialPass({ name, rules }: Pass, { masters, matchers }: Pool, setting: Setting): void {
  if (matchers.length === 0) return;
  const finders = new Map<string, (master: Row) => Row[]>();
  const passing = (chosen: readonly Rule[], master: Row): Row[] => {
    const label = chosen.map((rule) => rules.indexOf(rule)).join();
    const find = finders.get(label) ?? finder(chosen, matchers, setting);
    finders.set(label, find);
    return find(master);
  };
  // Custom functions come last here too, so that they are asked nothing that the run did not ask.
  const required = rules
    .filter((rule) => rule.required)
    .sort((a, b) => Number(a.kind === 'script') - Number(b.kind === 'script'));
  const partial = masters.filter((master) => required.every((rule) => passing([rule], master).length > 0));
  for (const master of inOrder(partial, setting)) {
    const narrowing: Rule[] = [];
    for (const rule of rules) if (passing([...narrowing, rule], master).length > 0) narrowing.push(rule);
    settle({ status: 'partial', pass: name, masters: [master], matchers: passing(narrowing, master).filter(isFree) });
  }
}
