import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { BLANK } from '../../core/base/tables/column.ts';
import { numbersFromTexts } from '../../core/base/tables/numbers.ts';
import { textColumn } from '../../core/base/tables/text-builder.ts';
import { verify } from '../../core/desk/audit/verify.ts';
import { Grid } from '../../core/present/views/grid.ts';
import { soughtWords } from '../../core/present/views/search.ts';
import { matchersOf } from '../../core/recon/results/opened.ts';
import { gridOf } from '../../core/recon/results/page.ts';
import { listRuns, loadRun } from '../../core/recon/runs/store.ts';
import { storedIndexes } from '../../core/recon/search/store.ts';
import { linesByTerms, termsOf, whoKnows } from '../../core/recon/search/terms.ts';
import { breakDesk, trade } from '../breaks/desk.ts';
import { randomOf } from '../matching/random-cases.ts';
import { forSeeds, seeded } from '../seed.ts';

const ODD_WORDS = ['nowhere', '0', '-1', '1.50', '$1,000', '(5)', '\u0301', 'é', '-06-', 'e'];

/** One or two words, mostly cells of the grid or pieces of them. */
function searchIn(grid, random) {
  const word = () => {
    const cell = grid.lineCount > 0 ? grid.cell(random.pick(grid.columns), random.below(grid.lineCount)) : '';
    if (cell.trim() === '' || random.chance(10)) return random.pick(ODD_WORDS);
    const start = random.below(cell.length);
    const piece = random.chance(50) ? cell : cell.slice(start, start + 1 + random.below(9));
    return (random.chance(30) ? piece.toUpperCase() : piece).trim() || cell;
  };
  return random.chance(30) ? `${word()} ${word()}` : word();
}

const textOf = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 9 });
const amount = fc.constantFrom('', '0', '1.5', '-1.5', '1000', '-5', '0.07', '33.33');
const rareAmount = fc.constantFrom('', '12345678901234567890.5', '0.0000000000000000000000007');
const row = fc.record({
  ascii: textOf('abAB01-. \n\t'),
  accented: textOf('aeéÉİΣσ𝒜 \u0301'),
  amount,
  wide: fc.oneof(amount, rareAmount),
  day: fc.oneof(fc.constant(BLANK), fc.integer({ min: 20_600, max: 20_610 })),
  picked: fc.integer({ min: -1, max: 30 }),
});

function gridOfRows(rows) {
  const texts = (field) => textColumn(rows.map((one) => one[field]));
  const picks = Int32Array.from(rows, ({ picked }) => picked % rows.length);
  return new Grid(rows.length, [
    { data: texts('ascii'), rows: picks },
    { data: texts('accented') },
    { data: numbersFromTexts(texts('amount')), rows: picks },
    { data: numbersFromTexts(texts('wide')) },
    { data: { kind: 'date', values: Int32Array.from(rows, ({ day }) => day) } },
  ]);
}

test('whatever an index answers is what the grid does', () => {
  const answers = new Set();
  const check = (rows, mostListed, seed) => {
    const [grid, random] = [gridOfRows(rows), randomOf(seed)];
    const [terms, numbers] = termsOf(grid, mostListed);
    for (let turn = 0; turn < 30; turn++) {
      const search = searchIn(grid, random);
      const [words, lines] = [soughtWords(search), grid.fitting({ filters: [], search })];
      const answer = whoKnows(terms, words);
      answers.add(answer);
      if (answer === 'grid') continue;
      const isFound = answer === 'terms' ? linesByTerms(terms, numbers, words) : [];
      expect([...isFound.keys()].filter((line) => isFound[line]).join(), search).toBe(lines.join());
    }
  };
  fc.assert(fc.property(fc.array(row, { maxLength: 20 }), fc.nat(20), fc.nat(), check), seeded(200));
  expect(answers.size).toBe(3);
});

test('a word is found within a cell, and never across two', () => {
  const check = (texts, search) => {
    const lines = new Grid(texts.length, [{ data: textColumn(texts) }]).fitting({ filters: [], search });
    expect([...lines]).toEqual([...texts.keys()].filter((at) => texts[at].toLowerCase().includes(search)));
  };
  fc.assert(fc.property(fc.array(textOf('aAb')), fc.constantFrom('a', 'ab', 'aa', 'bab'), check), seeded(200));
});

test('among thousands of ids, the index rules out nearly all that are absent, and counts a party by itself', () => {
  const ids = (from) => Array.from({ length: 3000 }, (_, n) => `TRD-${1e7 + from + n}`);
  const parties = textColumn(ids(0).map((_, n) => `CP${n % 50}`));
  const [terms] = termsOf(new Grid(3000, [{ data: textColumn(ids(0)) }, { data: parties }]));
  const answers = (searches) => searches.map((search) => whoKnows(terms, soughtWords(search)));
  expect(new Set(answers(ids(0)))).toEqual(new Set(['grid']));
  expect(answers(ids(3000)).filter((answer) => answer !== 'no line').length).toBeLessThan(60);
  expect(answers(['cp7', 'CP70', 'cp70 TRD'])).toEqual(['terms', 'no line', 'no line']);
});

function opened(workspacePath) {
  const db = new Database(workspacePath);
  onTestFinished(() => void db.close());
  return db;
}

/** Holds searches to a scan of each whole run. */
async function expectPlainAnswers(call, db, random) {
  const runs = await Promise.all(listRuns(db).map(({ run }) => loadRun(db, run)));
  const matchers = runs.flatMap(matchersOf);
  for (let turn = 0; turn < 25; turn++) {
    const search = searchIn(gridOf(random.pick(matchers)), random);
    const plain = matchers.flatMap((one) => {
      const { name: matcher, statuses, status } = one.result;
      const counts = {};
      for (const line of gridOf(one).fitting({ filters: [], search }))
        counts[statuses[status[line]]] = (counts[statuses[status[line]]] ?? 0) + 1;
      return Object.keys(counts).length > 0 ? { run: one.run.summary.run, matcher, counts } : [];
    });
    const { runs: hits } = await call('search.all', { text: search });
    expect(
      hits.map(({ run, matcher, counts }) => ({ run, matcher, counts })),
      search,
    ).toEqual(plain);
  }
}

test('a search of indexed runs, with late confirms and reruns, finds what a scan of each does', () =>
  forSeeds(1, async (seed) => {
    const [desk, random] = [breakDesk(), randomOf(seed)];
    const trades = (day) =>
      [1, 2, 3, 4, 5].map((n) =>
        trade(10 * day + n, { hour: n, party: `Société ${day}`, point: `N${n}`, price: `${day}${n}.25` }),
      );
    for (const day of [1, 2, 3, 4, 2, 5]) {
      const theirs = [...trades(day).slice(1 + random.below(2)), ...trades(day - 1).slice(0, day % 2)];
      await desk.run(`2026-06-0${day}`, trades(day), theirs);
    }
    const db = opened(desk.workspacePath);
    expect(storedIndexes(db).map(({ run }) => run)).toEqual([1, 2, 3, 4]);
    expect((await desk.call('search.all', { text: 'societe carried TRD-00000021' })).runs).toMatchObject([{ run: 3 }]);
    await expectPlainAnswers(desk.call, db, random);
  }));

test('the runs of format 1 are searched as they are, and indexed with later runs', async () => {
  const { call, workspacePath } = breakDesk();
  copyFileSync(join(import.meta.dirname, '../fixtures/format-1.tieout'), workspacePath);
  const db = opened(workspacePath);
  await expectPlainAnswers(call, db, randomOf(1));
  const old = listRuns(db).map(({ run }) => run);
  await call('accounts.signIn', { name: 'admin1', passphrase: 'a long enough phrase' });
  for (let count = old.length; count <= 4; count++)
    await call('runs.reconcile', { model: 'trades', date: '2026-06-02', add: true });
  expect(storedIndexes(db).map(({ run }) => run)).toEqual(expect.arrayContaining(old));
  await expectPlainAnswers(call, db, randomOf(2));
});

test('verify finds an index that is another run’s or is damaged, and a search does without a damaged one', async () => {
  const desk = breakDesk();
  for (const n of [1, 2, 3, 4, 5]) await desk.run(`2026-06-0${n}`, [trade(n)], [trade(n)]);
  const db = opened(desk.workspacePath).exec('DROP TRIGGER search_indexes_no_update');
  const problems = async () => (await verify(db, { run: 1 }, () => {})).problems.map(({ text }) => text);
  expect(await problems()).toEqual([]);
  for (const pack of ['terms FROM search_indexes WHERE run = 2', 'pack FROM runs WHERE id = 1']) {
    db.exec(`UPDATE search_indexes SET terms = (SELECT ${pack}) WHERE run = 1`);
    expect(await problems()).toEqual(['Run 1: Its search index is not that of the stored result.']);
  }
  expect((await desk.call('search.all', { text: 'TRD-00000001' })).runs).toMatchObject([{ run: 1 }]);
});
