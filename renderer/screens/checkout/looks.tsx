import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { showMoney } from '../../../core/base/values/display.ts';
import type { CheckoutRow, CheckoutState } from '../../../core/desk/checkout/board.ts';
import { Badge, type Tone } from '../../parts/Badge.tsx';

export const STATE_LOOKS: Record<CheckoutState, { title: string; tone: Tone }> = {
  differing: { title: 'Differing', tone: 'warning' },
  ready: { title: 'Ready to agree', tone: 'info' },
  awaiting: { title: 'Awaiting an invoice', tone: 'neutral' },
  agreed: { title: 'Agreed', tone: 'good' },
};

export const dollars = (amount: string | null): string => (amount === null ? 'Not known' : showMoney(amount));

export function Standing({ party }: { party: Pick<CheckoutRow, 'state' | 'agreement' | 'disputes'> }): ReactNode {
  const { state, agreement, disputes } = party;
  const { title, tone } = STATE_LOOKS[state];
  return (
    <span className="row wrap tight">
      <Badge tone={tone}>{title}</Badge>
      {agreement?.isOutOfDate && <Badge tone="critical">Agreement out of date</Badge>}
      {disputes.map((reference) => (
        <Badge key={reference} tone="critical" icon={Scale} title="Disputed">
          {reference}
        </Badge>
      ))}
    </span>
  );
}
