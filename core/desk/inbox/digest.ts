import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';
import { counted } from '../../base/problem.ts';
import {
  showDate,
  showGross,
  showMoney,
  showName,
  showNumber,
  showTally,
  showTime,
} from '../../base/values/display.ts';
import type { Db } from '../../store/workspace.ts';
import { standingOfDesk } from './morning.ts';
import type { InboxItem } from './survey.ts';
import type { SweepReport } from './sweep.ts';

const STYLE = `
  body { font: 14px/1.45 system-ui, sans-serif; color: #1b2230; background: #fff; margin: 24px; max-width: 960px }
  h1 { font-size: 20px; margin: 0 } h2 { font-size: 15px; margin: 24px 0 4px }
  p, ul { margin: 2px 0 8px } .muted { color: #515b6e } .critical { color: #b3261e } .warning { color: #8a5300 }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
  th, td { padding: 4px 12px 4px 0; text-align: left; vertical-align: top; border-bottom: 1px solid #d8dce4 }
  .number { text-align: right; white-space: nowrap } .date { white-space: nowrap }`;

type Child = ReturnType<typeof h> | null;

const MOST_LISTED = 100;

function table(columns: [title: string, kind?: string][], rows: string[][]): Child[] {
  const line = (tag: string, cells: string[]): Child =>
    h(
      'tr',
      cells.map((cell, place) => h(tag, { class: columns[place][1] }, cell)),
    );
  return [
    h('table', [
      line(
        'th',
        columns.map(([title]) => title),
      ),
      ...rows.slice(0, MOST_LISTED).map((row) => line('td', row)),
    ]),
    rows.length > MOST_LISTED ? h('p.muted', `And ${showNumber(rows.length - MOST_LISTED)} more.`) : null,
  ];
}

const section = (title: string, count: number, body: Child[], tone?: string): Child[] =>
  count > 0 ? [h('h2', { class: tone }, title), ...body] : [];

function files(title: string, items: InboxItem[], tone?: string): Child[] {
  const rows = items.map(({ rule, file, date, reason }) => [rule, file ?? '', date ?? '', reason]);
  return section(title, items.length, table([['Rule'], ['File'], ['Date', 'date'], ['What happened']], rows), tone);
}

type Standing = Awaited<ReturnType<typeof standingOfDesk>>;

function modelPart({ model, date, run, alert, matchers, outstanding, causes }: Standing['models'][number]): Child[] {
  const isAlert = alert === 'warning' || alert === 'critical';
  const rows = causes.map((group) => [
    showName(group.values[0]),
    group.values[1],
    showNumber(group.count),
    showGross(group),
  ]);
  const others = outstanding.count - causes.reduce((sum, { count }) => sum + count, 0);
  if (rows.length > 0 && others > 0)
    rows.push(['Others', 'No cause is known, or a smaller one', showNumber(others), '']);
  return [
    h('h2', { class: alert }, `${model}, ${showDate(date)}: ${isAlert ? alert : 'no alert'}`),
    ...matchers.flatMap(({ name, alertReasons }) =>
      alertReasons.length > 0 ? [h('p', `${name}: ${alertReasons.join('; ')}.`)] : [],
    ),
    h(
      'p',
      `Run ${run}. ${outstanding.count > 0 ? `Outstanding: ${showTally(outstanding)}.` : 'No break is outstanding.'}`,
    ),
    ...(rows.length > 0 ? table([['Cause'], ['Evidence'], ['Breaks', 'number'], ['Dollars', 'number']], rows) : []),
  ];
}

const list = (lines: string[]): Child[] => [
  h(
    'ul',
    lines.map((line) => h('li', line)),
  ),
];

function page(report: SweepReport, { models, estimates, approvals }: Standing): string {
  const amounts = estimates.map(({ model, from, to, total, gaps }) => {
    const amount = total === null ? `no total, for ${counted(gaps, 'blank amount')}` : showMoney(total);
    return `${model}, ${from === to ? from : `${from} to ${to}`}: ${amount}`;
  });
  const earlier = report.runs
    .filter(({ run, alert }) => (alert === 'warning' || alert === 'critical') && !models.some((one) => one.run === run))
    .map(({ model, date, run, alert }) => `${model}, ${date} (run ${run}): ${alert}`);
  const body = [
    h('h1', report.headline),
    h('p.muted', `Tieout's inbox at ${showTime(report.at)}`),
    ...files('Late', report.late, 'critical'),
    ...files('Missed on earlier days', report.missed, 'critical'),
    ...files('Refused', report.refused, 'critical'),
    ...models.flatMap(modelPart),
    ...section('Alerts of earlier dates', earlier.length, list(earlier)),
    ...section('Estimates, with no statement yet', amounts.length, list(amounts)),
    ...section('Awaiting approval', approvals.length, list(approvals)),
    ...files('Waiting', report.waiting),
    ...files('Taken by this sweep', report.taken),
    ...section('Warnings', report.warnings.length, list(report.warnings.slice(0, MOST_LISTED))),
  ];
  const head = [
    h('meta', { charset: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: "default-src 'none'; style-src 'unsafe-inline'" }),
    h('title', 'Tieout: the morning'),
    h('style', STYLE),
  ];
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, [h('head', head), h('body', body)]))}\n`;
}

/** An unsent message, which the desk's mailer addresses. */
const message = (report: SweepReport, html: string): string =>
  [
    `Subject: Tieout: ${report.headline}`,
    `Date: ${new Date(report.at).toUTCString().replace('GMT', '+0000')}`,
    'X-Unsent: 1',
    'MIME-Version: 1.0',
    'Content-Type: text/html; charset=utf-8',
    'Content-Transfer-Encoding: base64',
    '',
    Buffer.from(html)
      .toString('base64')
      .replace(/.{1,76}/g, '$&\r\n'),
  ].join('\r\n');

export async function digestOf(db: Db, report: SweepReport, name: string): Promise<string> {
  const html = page(report, await standingOfDesk(db));
  return /\.eml$/i.test(name) ? message(report, html) : html;
}
