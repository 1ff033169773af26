import { counted } from '../../base/problem.ts';
import { showMoney, showName } from '../../base/values/display.ts';
import { cellText } from '../../base/tables/column.ts';
import { STATES } from '../../recon/breaks/standing.ts';
import { idOf, leadOf } from '../../recon/queue/worklist.ts';
import type { Db } from '../../store/workspace.ts';
import { creditsFor } from './credits.ts';
import { ledgerAdvice } from './ending.ts';
import { dollarsNow, positionOf, type DisputePosition } from './position.ts';
import { findDispute, readRevisions, type Dispute } from './register.ts';
import { standingOfDispute } from './standing.ts';
import { readSteps, type DisputeAttachment, type DisputeStep } from './steps.ts';

const MOST_ITEMS_SHOWN = 50;

export interface DisputeMoment extends Pick<DisputeStep, 'entry' | 'at' | 'by' | 'text'> {
  kind: 'sent' | 'reply' | 'recovery' | 'write_off';
  title: string;
  amount: string | null;
  attachments: DisputeAttachment[];
}

const sentMoment = ({ entry, at, by, revision, amount, count, due }: Dispute): DisputeMoment => ({
  entry,
  at,
  by,
  kind: 'sent',
  title: `${revision > 1 ? `Revision ${revision} claimed` : 'Claimed'} ${showMoney(amount)} on ${counted(count, 'item')}, reply due ${due}`,
  amount,
  text: '',
  attachments: [],
});

function stepMoment({
  entry,
  at,
  by,
  text,
  action,
  amount,
  outstanding,
  attachments = [],
}: DisputeStep): DisputeMoment {
  const kinds = {
    'dispute.reply': ['reply', 'They replied'],
    'dispute.recover': ['recovery', `Recovered ${showMoney(amount)}, leaving ${showMoney(outstanding)}`],
    'dispute.writeOff': ['write_off', `Wrote off ${showMoney(amount)}`],
  } as const;
  const [kind, title] = kinds[action];
  return { entry, at, by, kind, title, amount: amount ?? null, text, attachments };
}

const itemsNow = ({ breaks, lines }: DisputePosition) => [
  ...breaks.slice(0, MOST_ITEMS_SHOWN).map((found) => {
    const { exceptions, exception } = leadOf(found);
    const what = showName(cellText(exceptions.status, exception));
    return { id: idOf(found), what, state: STATES[found.list.state[found.one]], amount: dollarsNow(found) };
  }),
  ...lines.slice(0, MOST_ITEMS_SHOWN).map(({ id, node, cycle, operatingDay, state, posted, change }) => ({
    id: String(id),
    what: `${node} ${cycle} ${operatingDay}`,
    state,
    amount: posted || change,
  })),
];

/** All that is known of one dispute: its claim, what its items amount to today, and what has happened to it. */
export async function storyOfDispute(db: Db, reference: string, today: string) {
  const [dispute, steps] = [findDispute(db, reference), readSteps(db)];
  const standing = await standingOfDispute(db, dispute, steps, today);
  const position = await positionOf(db, dispute);
  const timeline = [
    ...(readRevisions(db).get(dispute.reference) ?? []).map(sentMoment),
    ...steps.filter((step) => step.reference === dispute.reference).map(stepMoment),
  ];
  return {
    ...standing,
    now: position.now,
    unknown: position.unknown,
    model: position.breaks.at(0)?.list.model ?? null,
    /** The first few. */
    itemsNow: itemsNow(position),
    credits: await creditsFor(db, dispute, position, steps),
    warnings: standing.isOpen ? [] : ledgerAdvice(position),
    timeline: timeline.sort((a, b) => a.entry - b.entry),
  };
}
