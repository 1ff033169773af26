import { CircleCheck, ListChecks } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { showName, showNumber } from '../../../core/base/values/display.ts';
import type { View } from '../../../core/present/views/view.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { saveAs } from '../../parts/files.ts';
import { DataGrid, type DataGridHandle } from '../../parts/grid/DataGrid.tsx';
import { WHOLE_VIEW, type Filter, type Selection } from '../../parts/grid/types.ts';
import { Segmented, Select } from '../../parts/inputs.tsx';
import { PanelToggle, Screen } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded } from '../../parts/states.tsx';
import { attempt } from '../../parts/toast.ts';
import { useKeysHeld, withKeysHeld } from '../../parts/type-ahead.ts';
import { useQuery } from '../../parts/use-query.ts';
import { NewRunButton } from '../../parts/results/NewRunButton.tsx';
import { isPlainState, WORDING } from '../../parts/breaks/ChangeDialog.tsx';
import { ActionDialog, type Intent, type Verb } from './ActionDialog.tsx';
import { Actions } from './Actions.tsx';
import { BreakPanel } from './BreakPanel.tsx';
import { reportChange } from '../../parts/breaks/changes.ts';
import { Groups } from './Groups.tsx';
import { breakLook } from './looks.tsx';
import {
  needsEnded,
  stateFilters,
  type BreaksParams,
  type Choice,
  type Queue,
  type Shown,
} from '../../parts/places/breaks.ts';
import './breaks.css';

const GROUPINGS = (['cause', 'counterparty', 'age', 'owner'] as const).map((value) => ({
  value,
  label: showName(value),
}));

const stateOptions = ({ outstanding, states }: Queue): { value: Shown; label: string }[] => [
  { value: 'outstanding', label: `Outstanding (${showNumber(outstanding)})` },
  ...states.map(({ name, count }) => ({ value: name, label: `${showName(name)} (${showNumber(count)})` })),
  { value: 'accepted', label: 'Accepted' },
  { value: 'cleared', label: 'Cleared' },
  { value: 'all', label: 'Every state' },
];

function QueueScreen({ queues, queue, params }: { queues: Queue[]; queue: Queue; params: BreaksParams }): ReactNode {
  const { model } = queue;
  const { shown = 'outstanding', by = 'cause', group, view = WHOLE_VIEW, isPanelClosed = false } = params;
  const grid = useRef<DataGridHandle>(null);
  const [current, setCurrent] = useState<string>();
  const [selection, setSelection] = useState<Selection>();
  const [intent, setIntent] = useState<Intent>();
  const source = { model, ended: needsEnded(shown) };
  const narrowed = (own: View, more: Filter[] = group ?? []): View => ({
    ...own,
    filters: [...stateFilters(shown), ...more, ...own.filters],
  });

  function choiceOf(chosen: Selection | undefined, id: string): Choice {
    if (chosen?.kind === 'all') return { ...source, view: narrowed(chosen.view), count: chosen.count };
    return { ids: chosen?.rows.map((row) => row.get('id')) ?? [id] };
  }
  async function act(verb: Verb, chosen: Selection | undefined): Promise<void> {
    const id = grid.current?.current()?.get('id') ?? current ?? '';
    const isJoint = !chosen && verb !== 'match' && grid.current?.current()?.get('cause') === 'quantity';
    const others = isJoint ? (await withKeysHeld(() => call('breaks.show', { id }))).jointWith : [];
    const breaks = others.length > 0 ? { ids: [id, ...others] } : choiceOf(chosen, id);
    if (isPlainState(verb) && (chosen?.count ?? 1) === 1)
      return reportChange(WORDING[verb].done, await withKeysHeld(() => call('breaks.set', { breaks, state: verb })));
    const partner = verb === 'match' && !chosen && (await withKeysHeld(() => call('breaks.show', { id }))).partner;
    return setIntent({ verb, id, breaks: partner ? { ids: [id, partner] } : breaks });
  }

  const detail = (
    <>
      {queues.length > 1 && (
        <Select
          aria-label="Model"
          value={model}
          options={queues.map((one) => one.model)}
          onChange={(name) => updateParams({ model: name, group: undefined, view: undefined })}
        />
      )}
      <Select
        aria-label="State"
        value={shown}
        options={stateOptions(queue)}
        onChange={(next) => updateParams({ shown: next })}
      />
      <Segmented
        label="Group by"
        value={by}
        options={GROUPINGS}
        onChange={(next) => updateParams({ by: next, group: undefined })}
      />
    </>
  );
  const actions = <Actions enabled={current !== undefined} act={(verb) => act(verb, selection)} />;
  const showAll = (
    <Button keys="]" onClick={() => updateParams({ group: undefined })}>
      Show the other groups
    </Button>
  );
  return (
    <Screen title="Breaks" detail={detail} actions={actions} fill>
      <Groups
        question={{ ...source, by, view: narrowed({ ...view, sort: [] }, []) }}
        chosen={group}
        onChoose={(filters) => updateParams({ group: filters })}
      />
      <div className="split">
        <DataGrid
          key={model}
          ref={grid}
          id={`breaks ${model}`}
          label="Breaks"
          source={[source, shown, group]}
          fetchPage={(asked, start, count) => call('breaks.page', { ...source, view: narrowed(asked), start, count })}
          view={view}
          onViewChange={(next) => updateParams({ view: next })}
          look={breakLook}
          autoCursor
          keyColumn="id"
          onCursor={(row) => setCurrent(row?.get('id'))}
          onOpen={() => updateParams({ isPanelClosed: false })}
          onSelection={setSelection}
          onExport={(format, asked, columns) =>
            saveAs('Export these breaks', `${model}-breaks-${queue.date}.${format}`, (out) =>
              call('breaks.export', { ...source, view: narrowed(asked), columns, out }, { label: 'Exporting' }),
            )
          }
          narrowedBy={group && { text: 'In the chosen group', remove: () => updateParams({ group: undefined }) }}
          actions={<PanelToggle label="Show the break" isClosed={isPanelClosed} />}
          empty={
            <Empty
              icon={CircleCheck}
              title={group ? 'This group is done' : `No break is ${shown === 'all' ? 'stored' : shown}`}
              actions={group && showAll}
            />
          }
        />
        {!isPanelClosed && (
          <BreakPanel
            id={current}
            act={(verb) => attempt(() => act(verb, undefined))}
            onClose={() => updateParams({ isPanelClosed: true })}
          />
        )}
      </div>
      {intent && <ActionDialog intent={intent} people={queue.people} onClose={() => setIntent(undefined)} />}
    </Screen>
  );
}

export function Breaks({ params }: { params: BreaksParams }): ReactNode {
  const queues = useQuery('breaks.queues', {});
  useKeysHeld(queues.loading);
  const queue = queues.data?.find(({ model }) => model === params.model) ?? queues.data?.at(0);
  if (queues.data && queue) return <QueueScreen queues={queues.data} queue={queue} params={params} />;
  return (
    <Screen title="Breaks">
      <Loaded query={queues}>
        {() => (
          <Empty icon={ListChecks} title="No break yet" actions={<NewRunButton />}>
            A run's exceptions wait here, with their notes, until they are cleared or accepted.
          </Empty>
        )}
      </Loaded>
    </Screen>
  );
}
