import { h, type Child } from 'hastscript';
import { showDate, showMoney, showMonth, showName, showNumber, showPayment } from '../../base/values/display.ts';
import { factList, printedPage } from '../../present/output/page.ts';
import type { Net } from './nets.ts';

const NOT_KNOWN = 'Not yet known';

const dollars = (amount: string | null): string => (amount === null ? NOT_KNOWN : showNumber(amount, 2));

function dealsTable(net: Net): Child {
  const { terms } = net;
  const cell = (tag: string, text: string, isNumber = false): ReturnType<typeof h> =>
    h(tag, { class: isNumber ? ['number'] : [] }, text);
  const head = [
    ...['Deal', 'Our side'].map((title) => cell('th', title)),
    ...terms.map(({ title, places }) => cell('th', title, places !== null)),
    ...['Quantity', 'Amount, $'].map((title) => cell('th', title, true)),
  ];
  const rows = net.deals.flatMap(({ deal, side, legs, quantity, unit, amount }) =>
    legs.map((leg, index) => {
      const once = (text: string): string => (index === 0 ? text : '');
      return h('tr', [
        ...[deal, showName(side.toLowerCase())].map((text) => cell('td', once(text))),
        ...terms.map(({ place, places }) =>
          cell('td', places === null ? leg[place] : showNumber(leg[place], places), places !== null),
        ),
        ...[quantity && `${showNumber(quantity)} ${unit}`, dollars(amount)].map((text) => cell('td', once(text), true)),
      ]);
    }),
  );
  const totals = Object.entries({ Purchases: net.purchases, Sales: net.sales, Net: net.net }).map(([title, amount]) =>
    h('tr', h('td.number', { colSpan: head.length - 1 }, title), cell('td', dollars(amount), true)),
  );
  return h('table', h('thead', h('tr', head)), h('tbody', rows), h('tfoot', totals));
}

/** The page for a counterparty. It has that party's deals and nothing else of the desk's. */
export function nettingStatement(net: Net, desk: string | undefined): string {
  const { counterparty, month, invoiced, difference } = net;
  const gap = difference === '0.00' ? 'None' : difference && showMoney(difference, { signed: true });
  return printedPage(`Netting statement, ${showMonth(month)}`, [
    factList([
      ['To', counterparty],
      ['From', desk],
      [
        'Net payment',
        net.net === null ? `${NOT_KNOWN}. Do not pay on this statement.` : showPayment(net.net, counterparty, desk),
      ],
      ['Due', showDate(net.due)],
      ['Your invoice', showMoney(invoiced)],
      ['Your invoice less our net', gap],
    ]),
    h('h2', 'Deals'),
    h('p', 'A positive amount is payable by us, and a negative one by you. Each deal is rounded once, to the cent.'),
    net.deals.length > 0 ? dealsTable(net) : h('p', 'We have no deal with you for this month.'),
  ]);
}
