import type { ReactNode } from 'react';
import type { Story } from '../../../core/ledger/story.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import { LineBadge, sequenceName, STATE_WORDS } from './states.tsx';
import '../../screens/ledger/ledger.css';

type Step = Story['chain'][number];

/** The span of the bars. It leaves out zero where it can, or a revision of cents would not show beside the initial. */
function spanOf(chain: readonly Step[]): (amount: string) => number {
  const amounts = chain.map(({ amount }) => Number(amount));
  const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
  const margin = (most - least || 1) / 2;
  const [from, to] = [least > 0 ? least - margin : least, most < 0 ? most + margin : most];
  return (amount) => Math.min(100, Math.max(0, ((Number(amount) - from) / (to - from || 1)) * 100));
}

/** A chain from its initial to its last statement: each bar runs from the amount that stood to the new one. */
export function Waterfall({ chain, current }: { chain: readonly Step[]; current: number }): ReactNode {
  const place = spanOf(chain);
  const isCut = chain.every(({ amount }) => Number(amount) * Number(chain[0].amount) > 0);
  return (
    <div>
      <ol className="waterfall" aria-label="The chain">
        {chain.map(({ id, seq, state, amount, before, change, postingDate, ageDays }) => {
          const ends = [place(before), place(amount)];
          return (
            <li key={id} aria-current={id === current} data-tone={STATE_WORDS[state].tone}>
              <span className="row">
                <strong>{sequenceName(seq)}</strong>
                <LineBadge state={state} />
              </span>
              <strong className="num">{showMoney(change, { signed: seq > 0 })}</strong>
              <span className="track" aria-hidden>
                <span
                  data-cut={isCut && Number(before) === 0}
                  style={{ left: `${Math.min(...ends)}%`, width: `${Math.abs(ends[1] - ends[0])}%` }}
                />
              </span>
              <span className="muted small">
                {postingDate}, day {ageDays}
              </span>
              <span className="muted small num">{showMoney(amount)}</span>
            </li>
          );
        })}
      </ol>
      {isCut && chain.length > 1 && (
        <p className="muted small">The changes are to scale. The first bar is cut short.</p>
      )}
    </div>
  );
}
