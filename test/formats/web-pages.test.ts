import { expect, test } from 'vitest';
import { amountsOf } from './amounts.ts';
import { fixture } from './fixture.ts';
import { converted, read } from './read.ts';

const HEADER = '<tr><th>day<th>code<th>amount<th>note';
const ROW = '<tr><td>2026-06-01<td>007<td>1,234.50<td>Zürich €';
const table = (...rows) => `<table>${rows.join('\n')}</table>`;
const PLAIN = table(HEADER, ROW);
const styled = (rules, page) => `<html><style>${rules}</style>${page}`;
const KEYED = PLAIN.replace('1,234', '<span class="a key">9</span>$&');
const SHOWN = PLAIN.replace('1,234', '<span class="a key">$&</span>');
const inWindows = (page) => Buffer.from(page.replace('€', '\x80'), 'latin1');
const part = (headers, body) => `--b\r\n${headers.join('\r\n')}\r\n\r\n${body}\r\n`;
const archive = (...parts) =>
  `From: <Saved>\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n${parts.join('')}--b--\r\n`;
const QUOTED = ['Content-Type: text/html; charset="windows-1252"', 'Content-Transfer-Encoding: quoted-printable'];

test.each([
  ['tags left open', PLAIN],
  [
    'capitals, entities and white space',
    table(HEADER, '<TR><TD> 2026-06-01\n<TD>007&nbsp;<TD><b>1,234</b>.50<TD>Z&uuml;rich\n &#8364;'),
  ],
  ['layout tables around it', table('<tr><td>Menu<td>Help', `<tr><td>Links<td>${PLAIN}`)],
  ['a layout table in a cell', PLAIN.replace('007', table('<tr><td>007'))],
  ['a hidden key to sort by', PLAIN.replace('1,234', '<span style="display: none"><span>9</span>9</span>$&')],
  ['a key that its class hides', styled('/* keys */ td { color: red } b.x, SPAN.key { display: none }', KEYED)],
  ['a class that hides only in print', styled('@media print { .a { color: red } .key { display: none } }', SHOWN)],
  ['a style sheet for print', styled('.key { display: none }', SHOWN).replace('<style', '$& media="print"')],
  [
    'a class that another rule shows',
    styled('.key { display: none } @media (width > 9em) { .a { display: inline } }', SHOWN),
  ],
  ['a class that is hidden elsewhere', styled('nav .key, div.key, .key.b { display: none }', SHOWN)],
  [
    'the end of a text that Excel hid',
    `<html xmlns:x="urn:schemas-microsoft-com:office:excel">${PLAIN.replace('rich', "<span style='display:none'>$&</span>")}`,
  ],
  ['stray end tags', `<div><form>${table(HEADER, '</form></div>', ROW)}`],
  ['scripts and comments', `<html><script>write("${table(HEADER)}")</script><!-- ${PLAIN} -->${PLAIN}`],
  ['its header in a table of its own', table(HEADER) + table(ROW)],
  ['a declared charset', inWindows(`<meta charset="windows-1252">${PLAIN}`)],
  ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['quoted-printable', archive(part(QUOTED, PLAIN.replace('ü', '=FC=\r\n').replace('€', '=80')))],
  [
    'base64',
    archive(
      part(
        ['Content-Type: text/html', 'Content-Transfer-Encoding: base64'],
        inWindows(`<meta charset=windows-1252>${PLAIN}`).toString('base64'),
      ),
    ),
  ],
])('a page with %s', async (_, page) => {
  expect(await read(page)).toMatchObject({ rows: [['2026-06-01', '007', '1,234.50', 'Zürich €']], warnings: [] });
});

test('spans keep the columns in place, and an amount counts once', async () => {
  const page = table(
    HEADER,
    '<tr><td rowspan=9>D<td>A<td rowspan=2>5<td>x',
    '<tr><td>B<td>y',
    '<tbody><tr><td>E<td colspan=2>C<td>z',
  );
  expect((await read(page)).rows).toEqual([
    ['D', 'A', '5', 'x'],
    ['D', 'B', '', 'y'],
    ['E', 'C', '', 'z'],
  ]);
});

test('a stored value stands for its rounded form, and a footnote adds no digit', async () => {
  const page = table(
    HEADER,
    '<tr><td x:num="46174">6/1/2026<td x:num>007<td x:num="-1234.5678">(1,234.57)<td>5<sup>1</sup>',
  );
  expect((await read(page)).rows).toEqual([['2026-06-01', '007', '-1234.5678', '5^1']]);
  expect((await read(fixture('libreoffice.html'))).rows[1]).toEqual(['2026-06-01', '0012', '-1234.5', '08:30']);
});

test.each([
  fixture('libreoffice.html'),
  `<style>.m{mso-number-format:"\\#\\,\\#\\#0\\.00\\\\ \\0022\\20AC\\0022";}</style>${table('<tr><td>amount', '<tr><td class=m>5')}`,
  table('<tr><td>amount', `<tr><td style='mso-number-format:"Euro Currency"'>5`),
])('a cell format marks a currency', (page) =>
  expect(amountsOf(page, 'amount\n$5\n')).rejects.toThrow('EUR by its cell format'),
);

test('a table that may be the rest of the one read is named', async () => {
  expect((await read(PLAIN + table(ROW, ROW))).warnings).toEqual([expect.stringContaining('"Table 2" was not read')]);
});

test("a web archive's sheets have Excel's names", async () => {
  const html = (name, body) => part(['Content-Type: text/html', `Content-Location: file:///C:/a/${name}`], body);
  const index = '<xml><x:Name>July</x:Name> <x:WorksheetSource HRef="a/2.htm"/></xml>';
  const content = archive(html('0.htm', index), html('1.htm', PLAIN), html('2.htm', PLAIN.replace('007', '008')));
  expect((await converted(content, { sheet: 'July' })).rows[0].code).toBe('008');
});

test.each([
  ['a table has no end', PLAIN.slice(0, -9)],
  ['last part has no end', archive(part(QUOTED, PLAIN)).slice(0, -8)],
  ['not utf-8 text', inWindows(PLAIN)],
  ['levels of nesting', '<table><tr><td>'.repeat(201)],
  ['1000 columns', table('<tr><td colspan=999999999>a<td>b')],
])('refused: %s', (cause, page) => expect(converted(page)).rejects.toThrow(cause));
