import { ChevronLeft, ChevronRight, Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DayReport } from '../../../core/desk/today/overview.ts';
import { dayOfIso, isoDate } from '../../../core/base/values/days.ts';
import { showDate } from '../../../core/base/values/display.ts';
import { TONE_ICONS } from '../../parts/Badge.tsx';
import { IconButton } from '../../parts/Button.tsx';
import { Card } from '../../parts/layout.tsx';

const WEEKS = 5;
const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

const dayLabel = (date: string, withMonth: boolean): string =>
  new Date(date).toLocaleDateString('en-US', { timeZone: 'UTC', day: 'numeric', ...(withMonth && { month: 'short' }) });

/** Five weeks of daily reports. */
export function Calendar({
  days,
  chosen,
  onChoose,
}: {
  days: DayReport[];
  chosen: string;
  onChoose(date: string): void;
}): ReactNode {
  const [pagesBack, setPagesBack] = useState(0);
  const latest = dayOfIso(days[days.length - 1].date);
  const start = latest - ((latest + 3) % 7) + 7 - 7 * WEEKS * (pagesBack + 1);
  const dates = Array.from({ length: 7 * WEEKS }, (_, step) => isoDate(start + step));
  const paging = (
    <>
      <IconButton
        icon={ChevronLeft}
        label="Earlier weeks"
        disabled={days[0].date >= dates[0]}
        onClick={() => setPagesBack(pagesBack + 1)}
      />
      <IconButton
        icon={ChevronRight}
        label="Later weeks"
        disabled={pagesBack === 0}
        onClick={() => setPagesBack(pagesBack - 1)}
      />
    </>
  );
  return (
    <Card title="Daily reports" actions={paging}>
      <div className="calendar">
        {WEEKDAYS.map((name) => (
          <span key={name} className="eyebrow">
            {name}
          </span>
        ))}
        {dates.map((date, place) => {
          const day = days.find((one) => one.date === date);
          const label = dayLabel(date, place === 0 || date.endsWith('-01'));
          if (!day)
            return (
              <span key={date} className="muted">
                {label}
              </span>
            );
          const tone = day.alert === 'info' ? 'good' : day.alert;
          const Icon = TONE_ICONS[tone];
          const words = `${showDate(date)}: ${tone === 'good' ? 'no alert' : tone}${day.signOff ? ', signed off' : ''}`;
          return (
            <button
              key={date}
              type="button"
              data-tone={tone}
              aria-pressed={date === chosen}
              aria-label={words}
              title={words}
              onClick={() => onChoose(date)}
            >
              {label}
              <span className="row tight">
                <Icon className="toned" />
                {day.signOff && <Lock className="muted" />}
              </span>
            </button>
          );
        })}
      </div>
    </Card>
  );
}
