import type { OutputOf } from '../../core/app/map.ts';
import { counted } from '../../core/base/problem.ts';
import { showGross, showMoney, showNumber, showTime } from '../../core/base/values/display.ts';
import { textTable } from '../text-table.ts';

export const listText = (all: OutputOf<'disputes.list'>): string =>
  all.length === 0
    ? 'No dispute has been sent.'
    : textTable(
        ['Reference', 'With', 'Amount', 'Recovered', 'Written off', 'Outstanding', 'Items', 'Still open', 'Due'],
        all.map(({ reference, party, amount, recovered, writtenOff, outstanding, count, open, due, isOpen }) => [
          reference,
          party,
          ...[amount, recovered, writtenOff, outstanding].map((dollars) => showNumber(dollars, 2)),
          count,
          open,
          isOpen ? due : 'ended',
        ]),
      );

export function storyText(story: OutputOf<'disputes.show'>): string {
  const { reference, revision, party, isOpen, due, amount, recovered, writtenOff, outstanding } = story;
  const { count, now, unknown, itemsNow, credits, timeline } = story;
  return [
    `Dispute ${reference}${revision > 1 ? `, revision ${revision},` : ''} with ${party}: ${isOpen ? `open, reply due ${due}` : 'ended'}.`,
    `Claimed ${showMoney(amount)} = ${showMoney(recovered)} recovered + ${showMoney(writtenOff)} written off + ${showMoney(outstanding)} outstanding.`,
    '',
    `Its ${counted(count, 'item amounts', 'items amount')} to ${showMoney(now)} now${unknown > 0 ? `, leaving out ${showNumber(unknown)} of unknown amount` : ''}.`,
    textTable(
      [itemsNow.length < count ? `First ${itemsNow.length}` : 'Item', 'What', 'State', 'Amount'],
      itemsNow.map((item) => [item.id, item.what, item.state, showNumber(item.amount, 2)]),
    ),
    ...credits.flatMap((credit) => [
      '',
      `Possible recovery: ${credit.evidence}`,
      `  To record it, recover ${credit.amount} with --credit ${credit.id}.`,
    ]),
    '',
    ...timeline.flatMap(({ at, by, title, text, attachments }) => [
      `${showTime(at)}  ${by}  ${title}`,
      ...(text === '' ? [] : text.split('\n').map((line) => `  ${line}`)),
      ...attachments.map(({ name, sha256 }) => `  Attached: ${name} (${sha256.slice(0, 8)})`),
    ]),
  ].join('\n');
}

export function settlementText(verb: string, done: OutputOf<'disputes.recover'>): string {
  const { reference, moved, outstanding, isOpen, accepted } = done;
  const rest = isOpen
    ? `${showMoney(outstanding)} is outstanding.`
    : `It has ended${accepted > 0 ? `, and ${counted(accepted, 'break is', 'breaks are')} accepted` : ''}.`;
  return `${verb} ${showMoney(moved)} of ${reference}. ${rest}`;
}

export const lapsingText = (all: OutputOf<'disputes.lapsing'>): string =>
  all.length === 0
    ? 'No break is near its deadline to file.'
    : textTable(
        ['With', 'Model', 'Breaks', 'Dollars', 'File by'],
        all.map((one) => [
          one.party,
          one.model,
          one.count,
          showGross(one),
          one.fileBy + (one.hasLapsed ? ', lapsed' : ''),
        ]),
      );
