import { CircleDot, Lightbulb, Scale, Search, Undo2, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { showName } from '../../../core/base/values/display.ts';
import { Badge, type Tone } from '../Badge.tsx';

const STATE_LOOKS = new Map<string, [Tone, LucideIcon?]>([
  ['open', ['neutral', CircleDot]],
  ['investigating', ['info', Search]],
  ['disputed', ['critical', Scale]],
  ['withdrawn', ['warning', Undo2]],
]);

export function StateBadge({ state }: { state: string }): ReactNode {
  const [tone, icon] = STATE_LOOKS.get(state) ?? ['good'];
  return (
    state !== '' && (
      <Badge tone={tone} icon={icon}>
        {showName(state)}
      </Badge>
    )
  );
}

export const CauseBadge = ({ cause, evidence }: { cause: string; evidence?: string }): ReactNode =>
  cause !== '' && (
    <Badge tone="info" icon={Lightbulb} title={evidence}>
      {showName(cause)}
    </Badge>
  );
