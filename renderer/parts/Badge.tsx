import { CircleCheck, CircleDashed, Info, OctagonAlert, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { showName, showNumber } from '../../core/base/values/display.ts';

export type Tone = 'neutral' | 'info' | 'good' | 'warning' | 'critical';

/** Each tone has a shape too, so that colour is never the only signal. */
export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: CircleDashed,
  info: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  critical: OctagonAlert,
};

interface BadgeProps {
  tone?: Tone;
  /** In place of the tone's own; null for none. */
  icon?: LucideIcon | null;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon = TONE_ICONS[tone], title, children }: BadgeProps): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

/** A model names its own statuses, so they are toned by the words in them. The first that fits wins. */
const STATUS_TONES: [RegExp, Tone][] = [
  [/critical|invalid|missing|collision|conflict|rejected|overdue|expired|failed/, 'critical'],
  [/warning|break|duplicate|unmatched|mismatch|held|disputed|open|orphan|only/, 'warning'],
  [/^(ok|none)$|reconciled|matched|posted|approved|accepted|resolved|cleared|closed/, 'good'],
  [/pending|investigating|waiting|timing|amended|new/, 'info'],
];

export const toneOfStatus = (status: string): Tone =>
  STATUS_TONES.find(([words]) => words.test(status))?.[1] ?? 'neutral';

export const StatusBadge = ({ status }: { status: string }): ReactNode =>
  status !== '' && <Badge tone={toneOfStatus(status)}>{showName(status)}</Badge>;

/** A run's or a matcher's alert. */
export const AlertBadge = ({ alert }: { alert: string }): ReactNode =>
  alert === 'warning' || alert === 'critical' ? (
    <Badge tone={alert}>{showName(alert)}</Badge>
  ) : (
    <Badge tone="good">OK</Badge>
  );

interface ChipProps {
  label: string;
  count?: number;
  tone?: Tone;
  selected: boolean;
  title?: string;
  onClick(): void;
}

/** A filter that is on or off, with the number of rows behind it. */
export function Chip({ label, count, tone, selected, title, onClick }: ChipProps): ReactNode {
  const Icon = tone && TONE_ICONS[tone];
  return (
    <button type="button" className="chip" data-tone={tone} aria-pressed={selected} title={title} onClick={onClick}>
      {Icon && <Icon />}
      {label} {count !== undefined && <span className="num">{showNumber(count)}</span>}
    </button>
  );
}
