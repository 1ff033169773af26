import { strToU8, zipSync } from 'fflate';

/** Small files in each format that Tieout parses itself. */

export const TABLE = [
  ['deal', 'day', 'hub', 'price'],
  ['007', '2026-06-01', 'West, "A"', '19.99'],
  ['D2', '2026-06-02', 'Zürich', '-1234.5'],
];

export const CSV = 'deal,day,hub,price\n007,2026-06-01,"West, ""A""",19.99\nD2,2026-06-02,Zürich,-1234.5\n';

export const XML = `<?xml version="1.0"?>
<f:feed xmlns:f="urn:feed"><f:day day="2026-06-01">
<f:trade deal="007"><f:hub>West, &quot;A&quot;</f:hub><f:price>19.99</f:price></f:trade></f:day>
<f:day day="2026-06-02"><f:trade deal="D2"><f:hub><![CDATA[Zürich]]></f:hub><f:price>-1234.5</f:price></f:trade></f:day>
</f:feed>`;

export const JSON_LINES = `{"deal":"007","day":"2026-06-01","hub":"West, \\"A\\"","price":19.99}
{"deal":"D2","day":"2026-06-02","hub":"Z\\u00fcrich","price":-1234.5}`;

export const JSON_ARRAY = `{"trades":[${JSON_LINES.replace('\n', ',\n')}]}`;

export const text = (words) => `<c t="inlineStr"><is><t>${words}</t></is></c>`;
export const number = (stored) => `<c><v>${stored}</v></c>`;
const day = (serial) => `<c s="1"><v>${serial}</v></c>`;

export function workbookParts(rows, { uses1904 = false } = {}) {
  const link = (id, kind, target) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${kind}" Target="${target}"/>`;
  return {
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': `<Relationships>${link('r1', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook xmlns:r="r"><workbookPr date1904="${Number(uses1904)}"/><sheets><sheet name="Deals" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${link('r1', 'worksheet', 'worksheets/sheet1.xml')}${link('r2', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows.map((cells) => `<row>${cells.join('')}</row>`).join('')}</sheetData></worksheet>`,
  };
}

export const zipOf = (members) =>
  zipSync(
    Object.fromEntries(
      Object.entries(members).map(([name, own]) => [name, typeof own === 'string' ? strToU8(own) : own]),
    ),
    { mtime: '2026-06-01' },
  );

export const dealRows = (shift = 0) => [
  [text('Daily deals')],
  TABLE[0].map(text),
  [text('007'), day(46174 - shift), text('West, "A"'), number('19.989999999999998')],
  [text('D2'), day(46175 - shift), text('Zürich'), '<c><f>-2469/2</f><v>-1234.5</v></c>'],
];

export function x12(kind, body) {
  const isa =
    'ISA*00*          *00*          *01*SENDER         *01*RECEIVER       *260603*0900*U*00401*000000001*0*P*>';
  const set = [`ST*${kind}*0001`, ...body, `SE*${body.length + 2}*0001`];
  return [isa, 'GS*IN*SENDER*RECEIVER*20260603*0900*1*X*004010', ...set, 'GE*1*1', 'IEA*1*000000001', ''].join('~\n');
}

export const INVOICE = x12(810, [
  'BIG*20260603*INV-7',
  'N1*SE*GAS SELLER',
  'IT1*1*1500*MM*2.125',
  'SAC*C*D240***1250',
  'IT1*2*10*MM*3',
  'SAC*A*C310***500',
  'TDS*322500',
  'CTT*2',
]);

export const USAGE = x12(867, [
  'BPT*00*USE-1*20260603',
  'REF*12*ACCT9',
  'PTD*PM',
  'DTM*150*20260501',
  'DTM*151*20260531',
  'REF*MG*M-1',
  'QTY*QD*1200.5*KH',
]);

export function fix(fields, encoding = 'utf8') {
  const body = `${fields.join('\x01')}\x01`;
  const message = `8=FIX.4.4\x019=${body.length}\x01${body}`;
  const sum = Buffer.from(message, encoding).reduce((total, byte) => total + byte, 0) % 256;
  return `${message}10=${String(sum).padStart(3, '0')}\x01\n`;
}

export const FIX_LOG =
  fix(['35=0']) +
  fix(['35=AE', '571=R1', '55=NG', '32=5', '31=3.125', '75=20260601', '552=2', '54=1', '1=A', '54=2', '1=B']);
