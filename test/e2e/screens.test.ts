import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Desk, ROOT } from './harness.ts';

const desk = new Desk();
let page: Page;
beforeAll(async () => {
  page = await desk.open();
});
afterAll(() => desk.close());

const sample = (name: string) => join(ROOT, 'assets/samples/trades', name);
const heading = (name: string) => page.getByRole('heading', { name, level: 1 }).waitFor();
const tab = (name: string) => page.getByRole('tab', { name }).click();

async function typeInto(box: Locator, keys: string) {
  await box.blur();
  await box.click();
  await page.keyboard.type(keys);
}

/** Unlike the page's own keyboard, this passes through the window, which offers to the menu what the page leaves. */
const pressInWindow = (keyCode: string, ...modifiers: string[]) =>
  desk.app.evaluate(
    ({ BrowserWindow }, key) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      webContents.focus();
      for (const type of ['keyDown', 'keyUp']) webContents.sendInputEvent({ type, ...key });
    },
    { keyCode, modifiers },
  );

/** Notes what the system's dialogs are asked from here on, and declines. */
async function watchDialogs() {
  await desk.app.evaluate(({ dialog }) => {
    globalThis.asked = [];
    dialog.showOpenDialog = dialog.showSaveDialog = async (_window, options) => {
      globalThis.asked.push(options);
      return { canceled: true, filePaths: [], filePath: '' };
    };
  });
  return () => desk.app.evaluate(() => globalThis.asked);
}

// On macOS the system gives the menu its keys, and no event sent to the window gets there.
test.skipIf(process.platform === 'darwin')("the menu's keys work, and a declined dialog changes nothing", async () => {
  const asked = await watchDialogs();
  await pressInWindow('N', 'control');
  await heading('New run');
  await pressInWindow('O', 'control');
  await expect.poll(asked).toMatchObject([{ filters: [{ extensions: ['tieout'] }], properties: ['openFile'] }]);
  await pressInWindow('N', 'control', 'shift');
  await expect.poll(async () => (await asked())[1]?.defaultPath).toBe('desk.tieout');
  expect((await asked())[1].properties).toContain('showOverwriteConfirmation');
  await pressInWindow('F1');
  await page.getByRole('dialog', { name: 'Keys' }).waitFor();
  await page.keyboard.press('Escape');
  await heading('New run');

  // The page and the menu both know this key, and must not both act on it.
  await desk.go('Models');
  await desk.go('Prices');
  await pressInWindow('Left', 'alt');
  await heading('Models');
  await pressInWindow('K', 'control');
  await page.getByRole('dialog').waitFor();
  await page.keyboard.press('Escape');
  await heading('Models');
});

test('dropped files are run for a date typed key by key, and never for one half typed or absurd', async () => {
  await desk.go('New run');
  await desk.drop(page.getByRole('navigation'), sample('internal.csv'));
  await desk.drop(desk.button(/Files to reconcile/), sample('internal.csv'), sample('external.csv'));
  const [box, run] = [page.getByLabel('Business date'), desk.button(/^Run$/)];
  await run.and(page.locator(':enabled')).waitFor();
  await typeInto(box, '0601202');
  await page.getByText('Type a whole date').waitFor();
  expect(await run.isDisabled()).toBe(true);
  await page.keyboard.press('Control+Enter');
  await typeInto(box, '06010026');
  await page.getByRole('alert').getByText('The year must be').waitFor();
  expect(await run.isDisabled()).toBe(true);
  await typeInto(box, '06012026');
  expect(await box.inputValue()).toBe('2026-06-01');
  await run.click();
  await heading('Results');
  expect(JSON.parse(desk.cli('runs', '--json'))).toMatchObject([{ date: '2026-06-01' }]);
});

test('Impact and every cell that differs are on the screen, and one click maps a spelling', async () => {
  const cells = page.locator('.ag-cell.cell-differs, .ag-cell[col-id=impact]');
  for (const id of ['impact', 'gap.volume', 'gap.price'])
    await cells
      .and(page.locator(`[col-id="${id}"]`))
      .first()
      .waitFor();
  await desk.settled();
  const rights = await cells.evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().right));
  expect(Math.max(...rights)).toBeLessThanOrEqual(1280);

  const [{ matchers }] = JSON.parse(desk.cli('runs', '--json'));
  await page.getByRole('searchbox').fill('CHI-CG');
  await expect.poll(() => page.locator('.ag-row:not(.ag-row-pinned) [col-id=status]').count()).toBe(1);
  await page.getByRole('gridcell', { name: 'Unmatched external' }).dblclick();
  await desk.button('Add mapping CHI-CG → CHICAGO-CITYGATE').click();
  await desk.button(`Reconciled ${matchers[0].counts.reconciled + 1}`).waitFor();
});

test('a dialog is not sent while its date is half typed, and its summary is saved as a PDF', async () => {
  const [zip, pdf] = [desk.path('claim.zip'), desk.path('claim.pdf')];
  await desk.app.evaluate(
    ({ dialog }, paths) => {
      dialog.showSaveDialog = async (_window, { filters }) => ({
        canceled: false,
        filePath: paths.find((path) => path.endsWith(filters[0].extensions[0])),
      });
    },
    [zip, pdf],
  );
  await desk.go('Breaks');
  await page.getByRole('gridcell', { name: 'Open' }).first().click();
  await page.keyboard.press('p');
  const box = page.getByLabel('Reply due');
  await page.getByLabel('Also save the summary as a PDF').check();
  await typeInto(box, '0715');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+Enter');
  await desk.button('Save the package').click();
  await page.getByRole('alert').getByText('Type a whole date').waitFor();
  expect(existsSync(zip)).toBe(false);
  await typeInto(box, '07152098');
  await desk.button('Save the package').click();
  await page.getByText('Saved claim.pdf').waitFor();
  expect(readFileSync(pdf, 'latin1')).toMatch(/^%PDF-.*\/Type \/Page\b.*\/Font.*%%EOF\s*$/s);
  expect(JSON.parse(desk.cli('disputes', 'list', '--json'))).toMatchObject([{ due: '2098-07-15' }]);
});

test('the editor keeps options across types, marks a fault at its place, and renames', async () => {
  await desk.go('Models');
  await page.getByLabel('Model', { exact: true }).selectOption('trades');
  await tab('Sources');
  const row = (name: string) => page.getByRole('group', { name, exact: true });
  const type = row('delivery_point').getByLabel('Type');
  await type.selectOption('text');
  await row('delivery_point').getByText('mapping points').waitFor();
  await type.selectOption('decimal');
  await type.selectOption('code');
  await row('delivery_point').getByText('mapping points').waitFor();

  await desk.button('Options of volume_mwh').click();
  await page.getByLabel('Multiply by').fill('ten');
  await row('volume_mwh').getByText('Must be a number').first().waitFor();
  expect(await page.getByLabel('Multiply by').getAttribute('aria-invalid')).toBe('true');
  await page.getByLabel('Multiply by').clear();
  await row('price_usd').getByLabel('Type').selectOption('text');
  await page.getByRole('alert').getByText('only a comparison of decimals has this').waitFor();
  await page.getByRole('complementary').getByRole('button', { name: 'Show' }).click();
  await row('price').getByText('Only a comparison of decimals has this').waitFor();
  await tab('Sources');
  await row('price_usd').getByLabel('Type').selectOption('decimal');

  async function rename(what: string, name: string) {
    await desk.button(`Rename the ${what}`).click();
    await desk.answer(name);
  }
  await rename('field delivery_point', 'hub');
  await rename('source internal', 'book');
  await tab('Mappings');
  await rename('mapping points', 'hubs');
  await page.getByRole('columnheader', { name: 'Changed' }).waitFor();
  await page.keyboard.press('Control+s');
  await desk.answer('Our own words');
  const { bundle } = (await desk.call('models.show', { name: 'trades' })).output;
  expect(bundle.model.sources.book.fields.hub).toMatchObject({ mapping: 'hubs', column: 'delivery_point' });
  expect(bundle.model.matchers[0].passes[0].rules[0].master).toContain('hub');
});

test('the heat map keeps its cents, names its days, and takes a typed first day', async () => {
  const day = (date: string, price: number) =>
    Array.from({ length: 24 }, (_, hour) => `${date},${hour + 1}:00,HB_WEST,${price + hour}.45,N`);
  const rows = [...day('11/03/2025', 1234), ...day('06/15/2026', 90), ...day('06/16/2026', -130)];
  desk.cli(
    'prices',
    'import',
    desk.file('dam.csv', ['DeliveryDate,HourEnding,SettlementPoint,SettlementPointPrice,DSTFlag', ...rows]),
  );
  await desk.go('Prices');
  const cell = (text: string) => page.getByRole('gridcell', { name: text, exact: true });
  await cell('100.45').waitFor();
  const stretches = page.getByRole('group', { name: 'Days with prices' }).getByRole('button');
  await expect.poll(() => stretches.allInnerTexts()).toEqual(['2025-11-03', '2026-06-15 to 2026-06-16']);
  await stretches.last().click();
  await expect.poll(() => page.getByLabel('First day').inputValue()).toBe('2026-06-15');
  await typeInto(page.getByLabel('First day'), '1102');
  await page.keyboard.type('2025');
  await cell('1234.45').waitFor();
  expect(await page.getByLabel('First day').inputValue()).toBe('2025-11-02');
  const isCut = (cells) => cells.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
  expect(await page.locator('.heat-map td[data-tint]').evaluateAll(isCut)).toBe(false);
  expect(desk.errors).toEqual([]);
});

test("Results opens on the matcher with the run's alert, and the list of keys on this screen's", async () => {
  const files = ['etrm', 'ice'].map((source) => `${source}=${sample(`../trade-capture/${source}.csv`)}`);
  const nothing = desk.file('marex.csv', ['commodity,direction,absolute,price,volume']);
  const { run } = JSON.parse(desk.cli('--json', 'reconcile', 'trade-capture', ...files, `marex=${nothing}`));
  await desk.go('Results');
  await page.getByLabel('Run', { exact: true }).selectOption(String(run));
  await page.getByRole('radio', { name: 'marex', checked: true }).waitFor();
  await page.getByRole('radio', { name: 'ice' }).click();
  await page.keyboard.press('?');
  expect(await page.getByRole('dialog').getByRole('heading', { level: 3 }).first().innerText()).toBe('Results');
});
