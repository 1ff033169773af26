import { ChevronLeft, ChevronRight, FileSpreadsheet } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { Days } from '../../../core/prices/coverage.ts';
import type { HeatMap as MapData } from '../../../core/prices/heat-map.ts';
import { IconButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { useHasUnfinishedDate } from '../../parts/DateInput.tsx';
import { saveAs } from '../../parts/files.ts';
import { useHotkey } from '../../parts/hotkeys.ts';
import { Input } from '../../parts/inputs.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { Empty, Loaded, Notice } from '../../parts/states.tsx';
import { attempt } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';
import { Coverage } from './Coverage.tsx';
import { withEnd } from './day-range.ts';
import { HeatMap } from './HeatMap.tsx';
import { HourPanel } from './HourPanel.tsx';
import { Legend } from './Legend.tsx';
import { NodePicker } from './NodePicker.tsx';
import type { PricesParams } from '../../parts/places/prices.ts';
import { SeriesSelect } from './SeriesSelect.tsx';
import { useSeries } from './use-series.ts';

const update = (params: PricesParams): void => updateParams(params);

function DayRange({ days, map }: { days: Days; map: MapData | undefined }): ReactNode {
  const page = (way: 'earlier' | 'later'): unknown => map && update({ days: map[way] });
  useHotkey('[', () => page('earlier'));
  useHotkey(']', () => page('later'));
  const dayInput = (end: 'from' | 'to', label: string): ReactNode => (
    <Input
      type="date"
      aria-label={label}
      required
      value={days[end]}
      onChange={(date) => update({ days: withEnd(days, end, date) })}
    />
  );
  return (
    <span className="row tight">
      <IconButton icon={ChevronLeft} label="Earlier days" keys="[" onClick={() => page('earlier')} />
      {dayInput('from', 'First day')}
      {dayInput('to', 'Last day')}
      <IconButton icon={ChevronRight} label="Later days" keys="]" onClick={() => page('later')} />
    </span>
  );
}

export function MapTab({ node, params }: { node: string; params: PricesParams }): ReactNode {
  const search = useRef<HTMLInputElement>(null);
  useHotkey('/', () => search.current?.focus());
  const own = useSeries(node, params.series);
  const other = useSeries(params.minus, params.minusSeries ?? own.chosen?.series);
  const { day, hour, around } = params;
  const shown = own.chosen && { series: own.chosen.series, minus: other.chosen?.series, days: params.days, around };
  const query = useQuery('prices.map', shown, { keep: true });
  const canSave = !useHasUnfinishedDate() && query.data !== undefined;
  const title = other.chosen ? `${node} minus ${other.chosen.series.node}` : node;
  const days = params.days ?? query.data?.shown;
  const cursor = day && hour && days && day >= days.from && day <= days.to ? { day, hour } : undefined;

  function changeNode(next: string | undefined): void {
    if (next && next !== node) update({ node: next });
  }
  const save = (): unknown =>
    shown && saveAs('Save the heat map', `${title}.xlsx`, (out) => call('prices.exportMap', { map: shown, out }));

  return (
    <>
      <div className="toolbar">
        <NodePicker ref={search} aria-label="Node" node={node} onChange={changeNode} />
        <SeriesSelect label="Series" {...own} onChange={(series) => update({ series })} />
        <span className="muted">minus</span>
        <NodePicker
          aria-label="Minus node"
          placeholder="A node, for a spread"
          node={params.minus ?? ''}
          onChange={(minus) => update({ minus, minusSeries: undefined })}
        />
        <SeriesSelect label="Minus series" {...other} onChange={(minusSeries) => update({ minusSeries })} />
        <span className="grow" />
        {days && <DayRange days={days} map={query.data} />}
        <IconButton icon={FileSpreadsheet} label="Save this map" disabled={!canSave} onClick={() => attempt(save)} />
      </div>
      {!own.chosen && !own.loading && <Empty title={`No prices for ${node}`}>Choose another node above.</Empty>}
      <Loaded query={query}>
        {(map) => (
          <>
            {map.notes.map((note) => (
              <Notice key={note}>{note}</Notice>
            ))}
            <Coverage
              stretches={map.coverage}
              onChoose={(stretch) => update({ days: withEnd(stretch, 'to', stretch.to) })}
            />
            <Legend map={map} cursor={cursor} onCursor={update} />
            <HeatMap label={`${title} by day and hour`} map={map} cursor={cursor} onCursor={update} />
          </>
        )}
      </Loaded>
      {shown && cursor && query.data && <HourPanel {...shown} {...cursor} onClose={() => update({ day: undefined })} />}
    </>
  );
}
