import type { ReactNode } from 'react';
import type { Group } from '../../../core/recon/review/groups.ts';
import type { InputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showName, showNumber, showTally } from '../../../core/base/values/display.ts';
import type { Filter } from '../../parts/grid/types.ts';
import { useHotkey } from '../../parts/hotkeys.ts';
import { useKeysHeld } from '../../parts/type-ahead.ts';
import { useQuery } from '../../parts/use-query.ts';
import type { Grouping } from '../../parts/places/breaks.ts';

function wordsFor(by: Grouping, [first, evidence, status]: string[]): [title: string, detail?: string] {
  if (by === 'cause')
    return first === '' ? [showName(status), evidence || 'No cause found'] : [showName(first), evidence];
  return [first || (by === 'owner' ? 'Nobody' : 'Unnamed')];
}

function netOf({ count, net, unknown }: Group): string {
  if (unknown === count) return 'Amount unknown';
  return `Net ${showMoney(net)}${unknown > 0 ? `, ${showNumber(unknown)} of unknown amount` : ''}`;
}

interface Props {
  question: InputOf<'breaks.groups'>;
  chosen: Filter[] | undefined;
  onChoose(filters: Filter[] | undefined): void;
}

/** The queue as a few decisions, largest dollars first. */
export function Groups({ question, chosen, onChoose }: Props): ReactNode {
  const query = useQuery('breaks.groups', question, { keep: true });
  const { groups = [], all = 0 } = query.data ?? {};
  useKeysHeld(query.loading);
  const isChosen = ({ filters }: Group): boolean => JSON.stringify(filters) === JSON.stringify(chosen);
  const place = groups.findIndex(isChosen);
  useHotkey(']', () => onChoose(groups[place + 1]?.filters));
  useHotkey('[', () => onChoose(groups[(place < 0 ? groups.length : place) - 1]?.filters));
  if (groups.length === 0) return null;
  return (
    <div className="groups" role="group" aria-label="Groups">
      {groups.map((group) => {
        const [title, detail = netOf(group)] = wordsFor(question.by, group.values);
        return (
          <button
            key={JSON.stringify(group.filters)}
            ref={(button) => void (isChosen(group) && button?.scrollIntoView({ inline: 'nearest', block: 'nearest' }))}
            type="button"
            aria-pressed={isChosen(group)}
            title={`${detail}\n${showTally(group)}`}
            onClick={() => onChoose(isChosen(group) ? undefined : group.filters)}
          >
            <span className="row">
              <strong>{title}</strong>
              <span className="count num">{showNumber(group.count)}</span>
              <span className="grow" />
              {group.gross !== group.net.replace('-', '') && <span className="muted small">gross</span>}
              {group.gross !== '0.00' && <strong className="num">{showMoney(group.gross)}</strong>}
            </span>
            <span className="muted small">{detail}</span>
          </button>
        );
      })}
      {all > groups.length && <span className="muted small">And {counted(all - groups.length, 'smaller group')}</span>}
    </div>
  );
}
