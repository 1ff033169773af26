import type { ReactNode } from 'react';
import type { Days } from '../../../core/prices/coverage.ts';
import { counted } from '../../../core/base/problem.ts';
import { Link } from '../../parts/Button.tsx';
import { Menu } from '../../parts/Menu.tsx';

const MOST_IN_LINE = 4;

const spelled = ({ from, to }: Days): string => (from === to ? from : `${from} to ${to}`);

/** Which days have prices. Each stretch opens its days. */
export function Coverage({ stretches, onChoose }: { stretches: Days[]; onChoose(days: Days): void }): ReactNode {
  const earlier = stretches.slice(0, -MOST_IN_LINE);
  return (
    <div className="toolbar price-legend small" role="group" aria-label="Days with prices">
      <span className="muted">Days with prices{stretches.length === 0 && ': none'}</span>
      {earlier.length > 0 && (
        <Menu align="start" items={earlier.map((days) => ({ title: spelled(days), run: () => onChoose(days) }))}>
          <Link>{counted(earlier.length, 'earlier stretch', 'earlier stretches')}</Link>
        </Menu>
      )}
      {stretches.slice(-MOST_IN_LINE).map((days) => (
        <Link key={days.from} onClick={() => onChoose(days)}>
          {spelled(days)}
        </Link>
      ))}
    </div>
  );
}
