import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { Badge } from '../Badge.tsx';

export const SOON_DAYS = 7;

/** When the reply is due. A party that has replied is not late. */
export function DisputeDue({ isOpen, hasReply, daysLeft, due }: DisputeStanding): ReactNode {
  if (!isOpen) return <Badge tone="good">Ended</Badge>;
  if (hasReply) return <Badge title={`Due ${due}`}>Replied</Badge>;
  if (daysLeft > SOON_DAYS) return due;
  const words =
    daysLeft === 0 ? 'Today' : daysLeft > 0 ? `In ${counted(daysLeft, 'day')}` : `${counted(-daysLeft, 'day')} late`;
  return (
    <Badge tone={daysLeft < 0 ? 'critical' : 'warning'} title={due}>
      {words}
    </Badge>
  );
}
