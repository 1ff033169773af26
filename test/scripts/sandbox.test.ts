import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LIMITS } from '../../core/base/limits.ts';
import { startScripts } from '../../core/engine/scripts/start.ts';

const source = (body, more = '') =>
  `// Line 1\nregisterReconciliationFunction({ name: 'mine', category: 'rule', ${more}\nfunction(rule, meta, master, matcher) {\n${body} } });`;

async function start(...texts) {
  const scripts = await startScripts(texts.map((text, index) => ({ name: `my rules ${index + 1}.js`, text })));
  onTestFinished(scripts.close);
  return scripts;
}

const usage = (value) => ({
  rule: { function: 'mine', master: ['price', 'hub'], value },
  meta: { model: 'desk', matcher: 'ice', date: '2026-06-02' },
  types: { master: ['decimal', 'code'], matcher: ['decimal', 'date'] },
});
const PAIR = [
  ['30.005', 'TTF'],
  ['30', '2027-01-31'],
];

/** One sandbox for many expressions: it evaluates the rule's `value`. */
const evaluator = (more) => start(source('return eval(rule.value);', more));

describe('a custom function', () => {
  it('gets the rule, the run, numbers and their exact texts', async () => {
    const scripts = await start(source('throw JSON.stringify([rule, meta, master, matcher]);', 'required: false,'));
    expect(scripts.functions.get('mine')).toMatchObject({ category: 'rule', required: false });
    expect(() => scripts.rule(usage('5'), [PAIR])).toThrow(
      JSON.stringify([
        usage('5').rule,
        { ...usage().meta, exact: { master: PAIR[0], matcher: PAIR[1] } },
        [30.005, 'TTF'],
        [30, '2027-01-31'],
      ]),
    );
  });

  it('has exact arithmetic, and never sees a blank as zero', async () => {
    const scripts = await evaluator();
    const holds = (expression, ...pairs) =>
      scripts.rule(
        usage(expression),
        pairs.map((pair) => pair.map((price) => [price, ''])),
      );
    const halfCent = 'new Decimal(master[0]).minus(matcher[0]).abs().lte("0.005")';
    expect(holds(halfCent, ['30.005', '30'], ['30.0051', '30'], ['', '0'])).toEqual([true, false, false]);
    expect(holds('master[0] - matcher[0] === 0', ['', '0'])).toEqual([false]);
    const oneMore = 'new Decimal(meta.exact.master[0]).plus(1).eq(meta.exact.matcher[0])';
    expect(holds(oneMore, ['1'.repeat(30), `${'1'.repeat(29)}2`])).toEqual([true]);
  });

  it('as a pre-rule, gets null for the other side', async () => {
    const scripts = await evaluator(`category: 'pre',`);
    const rows = [PAIR[0], ['0', '']];
    expect(scripts.pre(usage('matcher === null && master[0] > 0'), 'master', rows)).toEqual([true, false]);
    expect(scripts.pre(usage('master === null && matcher[0] === 0'), 'matcher', rows)).toEqual([false, true]);
  });

  it('as a post-rule, picks from its candidates', async () => {
    const scripts = await evaluator(`category: 'post',`);
    const picked = (expression) => scripts.post(usage(expression), PAIR[0], [PAIR[1], ['0.005', ''], ['7', '']]);
    expect(picked('[...matcher.keys()].filter((n) => matcher[n][0] !== 7)')).toEqual([0, 1]);
    expect(picked('[meta.exact.matcher.findIndex((row) => row[0] === "7")]')).toEqual([2]);
    expect(['[]', 'null', 'undefined', 'false'].map(picked)).toEqual([[], [], [], []]);
    for (const nonsense of ['[3]', '[-1]', '[0, 0]', '[0.5]', '["0"]', '[, 1]', 'true', '1', 'matcher'])
      expect(() => picked(nonsense)).toThrow(/"mine" returned .*\n.*indexes/);
  });

  it('answers a large batch in order', async () => {
    const scripts = await start(source('return master[0] % 3 === 0;'));
    const pairs = Array.from({ length: 20_000 }, (_, n) => [[String(n), 'é"\0😀'], PAIR[1]]);
    expect(scripts.rule(usage(), pairs)).toEqual(pairs.map((_, n) => n % 3 === 0));
  });

  it('can use what an earlier script defined', async () => {
    const scripts = await start('const isGas = (hub) => hub === "TTF";', source('return isGas(master[1]);'));
    expect(scripts.rule(usage(), [PAIR])).toEqual([true]);
  });
});

describe('the sandbox', () => {
  it('has nothing of the host, and reckons dates in UTC', async () => {
    const zone = process.env.TZ;
    process.env.TZ = 'Asia/Tokyo';
    onTestFinished(() => void (zone === undefined ? delete process.env.TZ : (process.env.TZ = zone)));
    const scripts = await evaluator();
    const names = 'require process fetch setTimeout performance crypto std os WebAssembly'.split(' ');
    const truths = [
      ...names.map((name) => `typeof ${name} === 'undefined'`),
      'new Date(matcher[1]).getHours() === 0',
      'new Date(2027, 0, 31).getTime() === Date.parse(matcher[1])',
    ];
    expect(truths.filter((truth) => !scripts.rule(usage(truth), [PAIR])[0])).toEqual([]);
  });

  it.each([
    ['Date.now()', 'no clock'],
    ['new (new Date(0).constructor)()', 'no clock'],
    ['Math.random()', 'no randomness'],
    ['new Decimal("ten")', 'Invalid argument: ten'],
    ['(function deeper() { return 1 + deeper(); })()', 'stack overflow'],
  ])('refuses %s, naming the function, the line and the values', async (body, cause) => {
    const scripts = await start(source(`return master[0] === 1 || ${body};`));
    expect(() => scripts.rule(usage(), [[['1', ''], PAIR[1]], PAIR])).toThrow(
      new RegExp(`^my rules 1.js:4: The function "mine" failed on master \\["30.005","TTF"\\].*${cause}`),
    );
  });

  it('refuses an answer that is not true or false', async () => {
    const scripts = await evaluator();
    const answers = {
      undefined: 'nothing',
      1: 'the number 1',
      '"yes"': 'the string yes',
      '(async () => true)()': 'a promise',
    };
    for (const [expression, shown] of Object.entries(answers))
      expect(() => scripts.rule(usage(expression), [PAIR])).toThrow(
        `my rules 1.js:2: The function "mine" returned ${shown}`,
      );
  });

  it('refuses a function that eats memory, even if it catches the error', async () => {
    const scripts = await start(
      source('try { for (const all = []; ; ) all.push(new ArrayBuffer(2 ** 26)); } catch { return true; }'),
    );
    expect(() => scripts.rule(usage(), [PAIR])).toThrow('"mine" used more than 256 MiB');
  });

  it('refuses a function that never ends', async () => {
    const scripts = await start(source('for (;;) {}'));
    const limit = vi.spyOn(LIMITS, 'scriptSeconds', 'get').mockReturnValue(0.5);
    onTestFinished(() => limit.mockRestore());
    expect(() => scripts.rule(usage(), [PAIR])).toThrow('"mine" did not finish in 0.5 seconds');
  });

  it.each([
    ['\n\nconst x = ;', ':3: The script failed: SyntaxError'],
    ['\nthrow new Error("no");', ':2: The script failed: Error: no'],
    ['new ArrayBuffer(2 ** 30);', ': The script used more than 256 MiB'],
    ['JSON.parse("[".repeat(1e6));', ':1: The script failed'],
    ['registerReconciliationFunction();', ':1: A function is registered with no name'],
    [source('', `name: 'strip',`), ':2: "strip" is the name of a built-in function'],
    [source('', `name: '',`), ':2: "" cannot be'],
    [source('', `category: 'rules',`), ':2: "mine" has no valid "category"'],
    [source('', `required: 'no',`), ':2: "mine" has a wrong "required"'],
    [`${source('')}\n${source('')}`, ':6: "mine" is registered already'],
    [`registerReconciliationFunction({ name: 'a', category: 'pre' });`, ':1: "a" has no "function"'],
  ])('refuses a faulty script as it loads (%#)', async (text, message) => {
    await expect(start(text)).rejects.toThrow(`my rules 1.js${message}`);
  });
});
