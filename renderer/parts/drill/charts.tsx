import type { ReactNode } from 'react';
import { showCompactMoney, showMoney } from '../../../core/base/values/display.ts';
import type { DrillDay, DrillFigures } from '../../../core/recon/drill/figures.ts';
import { Chart, type ChartOption } from '../Chart.tsx';
import type { ChartColors } from '../chart-theme.ts';
import type { DrillDepth, MarkedHour } from './types.ts';

type Measure = 'difference' | 'amount';

/** The difference, where the other side has figures this fine. */
const measureOf = (rows: readonly DrillFigures[]): Measure =>
  rows.some(({ theirs }) => theirs !== null) ? 'difference' : 'amount';

const TITLES: Record<Measure, string> = { difference: 'Theirs minus ours', amount: 'Our amount' };

function wordsFor(row: DrillFigures, measure: Measure): string {
  const value = row[measure];
  return value === null
    ? row.lack === null
      ? 'Not compared'
      : 'Gap'
    : showMoney(value, { signed: measure === 'difference' });
}

function Figure({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="drill-chart">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

interface BarsProps {
  by: 'day' | 'hour';
  rows: readonly DrillFigures[];
  names: string[];
  /** The place of the row that a cause names, or -1. */
  cause: number;
  height: number;
  onOpen(place: number): void;
}

export function Bars({ by, rows, names, cause, height, onOpen }: BarsProps): ReactNode {
  const measure = measureOf(rows);
  const option = ({ series, warning, critical, text }: ChartColors): ChartOption => ({
    grid: { top: 20, bottom: 22 },
    tooltip: {
      trigger: 'axis',
      formatter: (points) => {
        const [{ dataIndex }] = [points].flat();
        return `${by === 'day' ? 'Day' : 'Hour'} ${names[dataIndex]}: ${wordsFor(rows[dataIndex], measure)}`;
      },
    },
    xAxis: { type: 'category', data: names },
    yAxis: { type: 'value', splitNumber: 3, axisLabel: { formatter: (value: number) => showCompactMoney(value) } },
    series: {
      type: 'bar',
      data: rows.map((row, place) => {
        if (row.lack !== null)
          return { value: 0, label: { show: true, position: 'top', formatter: '×', color: critical } };
        return {
          value: row[measure],
          itemStyle: { color: place === cause ? warning : series[0] },
          label: { show: place === cause, position: 'top', formatter: 'Cause', color: text },
        };
      }),
    },
  });
  const title = `${TITLES[measure]}, by ${by}`;
  return (
    <Figure title={rows.some(({ lack }) => lack !== null) ? `${title} · × is a gap` : title}>
      <Chart label={title} height={height} option={option} onClick={({ dataIndex }) => onOpen(dataIndex)} />
    </Figure>
  );
}

interface MapProps {
  days: readonly DrillDay[];
  marked: MarkedHour | undefined;
  onOpen(depth: DrillDepth): void;
}

export function HourMap({ days, marked, onOpen }: MapProps): ReactNode {
  const isMarked = ({ day, hour }: DrillDepth): boolean => day === marked?.day && hour === marked?.hour;
  // The marked cell is drawn last, or its neighbours would cover its border.
  const cells = days
    .flatMap(({ day, hours }, column) => hours.map((own) => ({ ...own, day, column })))
    .sort((a, b) => Number(isMarked(a)) - Number(isMarked(b)));
  const measure = measureOf(cells);
  const most = cells.reduce((so, cell) => Math.max(so, Math.abs(Number(cell[measure]))), 1);
  const lastHour = cells.reduce((so, { hour }) => Math.max(so, hour), 24);
  const option = ({ series, raised, critical, text }: ChartColors): ChartOption => ({
    grid: { top: 6, bottom: 50 },
    tooltip: {
      formatter: (point) => {
        const cell = cells[[point].flat()[0].dataIndex];
        return `${cell.day}, hour ${cell.hour}: ${wordsFor(cell, measure)}`;
      },
    },
    xAxis: { type: 'category', data: days.map(({ day }) => day.slice(8)) },
    yAxis: {
      type: 'category',
      inverse: true,
      axisLabel: { interval: 2 },
      data: Array.from({ length: lastHour }, (_, hour) => String(hour + 1)),
    },
    visualMap: {
      min: -most,
      max: most,
      text: [showCompactMoney(most), showCompactMoney(-most)],
      inRange: { color: [series[4], raised, series[0]] },
      orient: 'horizontal',
      left: 'center',
      bottom: 0,
      itemWidth: 8,
    },
    series: {
      type: 'heatmap',
      data: cells.map((cell) => {
        const isCause = isMarked(cell);
        return {
          value: [cell.column, cell.hour - 1, Number(cell[measure])],
          label: { show: cell.lack !== null, formatter: '×', color: critical },
          ...(isCause && { itemStyle: { borderColor: text, borderWidth: 2 } }),
        };
      }),
    },
  });
  const title = `${TITLES[measure]}, by day and hour`;
  const open = ({ day, hour }: (typeof cells)[number]): void => onOpen({ day, hour });
  return (
    <Figure title={marked ? `${title} · the cause is boxed` : title}>
      <Chart label={title} height={250} option={option} onClick={({ dataIndex }) => open(cells[dataIndex])} />
    </Figure>
  );
}
