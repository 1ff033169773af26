import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HEADER, trade } from '../breaks/desk.ts';
import { late, HEADER as LEDGER_HEADER, line } from '../ledger/desk.ts';
import { Desk } from './harness.ts';

test('a dispute is followed from its break to its last dollar, and a line is approved under protest', async () => {
  await using desk = new Desk();
  const page = await desk.open();
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const panel = page.getByRole('complementary', { name: 'Details' });
  function run(price: string) {
    desk.file('ours.csv', [HEADER, trade(1)]);
    desk.file('theirs.csv', [HEADER, trade(1, { price })]);
    desk.cli('reconcile', 'trades', 'internal=ours.csv', 'external=theirs.csv', '--date', '2020-06-02');
  }
  run('40');
  await desk.go('Today');
  await page.getByText('the time to file a dispute has run out').waitFor();
  await desk.button('1 break with ALDER').click();
  await panel.getByText('+$1,000.00').first().waitFor();
  await desk.choose(desk.path('claim.zip'));
  await keyboard.press('p');
  await desk.answer('');
  await desk.go('Breaks');
  await panel.getByRole('button', { name: /^D-\d{4}-0001$/ }).click();
  await panel.getByText(/Claimed \$1,000\.00 on 1 item/).waitFor();

  await desk.choose(desk.file('letter.txt', ['We agree to most of it']));
  await keyboard.press('r');
  await dialog.getByLabel('What ALDER said').fill('They will amend the confirm');
  await desk.button('Attach files').click();
  await dialog.getByText('letter.txt').waitFor();
  await desk.answer('');
  await desk.choose(desk.path('again.txt'));
  await panel.getByRole('button', { name: 'letter.txt' }).click();
  await page.getByText('Saved again.txt').waitFor();
  expect(readFileSync(desk.path('again.txt'), 'utf8')).toContain('most of it');

  run('33');
  await panel.getByText(/from \$1,000\.00 to \$300\.00/).waitFor();
  await keyboard.press('m');
  await desk.button('Use $700.00').click();
  await dialog.getByLabel('Reason').focus();
  await desk.answer('Amended confirm');
  await panel.getByText('Recovered $700.00, leaving $300.00').waitFor();
  await keyboard.press('w');
  await desk.button('Write off $300.00').waitFor();
  await desk.answer('Not worth more');
  await page.getByText(/has ended, and 1 break is accepted/).waitFor();

  desk.cli('ledger', 'import', desk.file('pjm.csv', [LEDGER_HEADER, line(0, 1000), late(1, 1600)]));
  await desk.go('Approvals');
  await panel.getByText('If approved alone').waitFor();
  await keyboard.press('u');
  await dialog.getByText(/opens a dispute with PJM for \$600\.00/).waitFor();
  await desk.answer('Must pay');
  await desk.button(/^Open D-/).click();
  await panel.getByText(/Claimed \$600\.00/).waitFor();
  await desk.choose(desk.path('protest.zip'));
  await keyboard.press('p');
  await desk.answer('');
  expect(existsSync(desk.path('protest.zip'))).toBe(true);
  await keyboard.press('ArrowDown');
  await panel.getByText('Wrote off $300.00').waitFor();
  expect(desk.errors).toEqual([]);
});
