import type { ReactNode } from 'react';
import type { Overview } from '../../../core/desk/today/overview.ts';
import {
  showCompact,
  showCompactMoney,
  showPercent,
  showTally,
  type Tally,
} from '../../../core/base/values/display.ts';
import { Chart } from '../../parts/Chart.tsx';
import { Card } from '../../parts/layout.tsx';
import { openBreaks } from '../../parts/places/breaks.ts';

const [MOST_DAYS, MOST_PARTIES, HEIGHT] = [60, 8, 190];

const tallyText = (name: string, tally: Tally): string => `${name}\n${showTally(tally)}`;
const indexOf = (point: object): number => (point as { dataIndex: number }).dataIndex;

export function Charts({
  model,
  overview,
  onDay,
}: {
  model: string;
  overview: Overview;
  onDay(date: string): void;
}): ReactNode {
  const { ageing } = overview;
  const days = overview.days.slice(-MOST_DAYS);
  const matchers = [...new Set(days.flatMap(({ rates }) => rates.map(({ name }) => name)))];
  const parties = overview.alerts.slice(0, MOST_PARTIES);
  const hasDollars = overview.outstanding.gross !== '0.00';
  return (
    <div className="columns">
      <Card title="Break rate by day">
        <Chart
          label="Break rate by day"
          height={HEIGHT}
          onClick={(point) => onDay(days[point.dataIndex].date)}
          option={() => ({
            legend: { show: matchers.length > 1 },
            tooltip: { trigger: 'axis', valueFormatter: (rate) => showPercent(String(rate ?? '')) },
            xAxis: { type: 'category', data: days.map(({ date }) => date.slice(5)) },
            yAxis: { type: 'value', splitNumber: 3, axisLabel: { formatter: (rate: number) => showPercent(rate, 1) } },
            series: matchers.map((name) => ({
              type: 'line',
              name,
              showAllSymbol: true,
              data: days.map(({ rates }) => rates.find((one) => one.name === name)?.breakRate ?? null),
            })),
          })}
        />
      </Card>
      <Card title="Outstanding by age">
        <Chart
          label="Outstanding breaks by age"
          height={HEIGHT}
          onClick={(point) =>
            openBreaks({
              model,
              by: 'age',
              group: [{ column: 'band', test: 'is', values: [ageing[point.dataIndex].band] }],
            })
          }
          option={({ muted }) => ({
            tooltip: { formatter: (point) => tallyText(ageing[indexOf(point)].band, ageing[indexOf(point)]) },
            xAxis: {
              type: 'category',
              axisLabel: { interval: 0 },
              data: ageing.map(({ band }) => band.replace(' to ', '–').replace('Over ', '>').replace(' days', '')),
            },
            yAxis: { type: 'value', splitNumber: 3, minInterval: 1, axisLabel: { formatter: showCompact } },
            series: [
              {
                type: 'bar',
                barMinHeight: 3,
                label: {
                  show: true,
                  position: 'top',
                  color: muted,
                  formatter: ({ value }) => showCompact(String(value)),
                },
                data: ageing.map(({ count }) => count || null),
              },
            ],
          })}
        />
      </Card>
      <Card title={hasDollars ? 'Exposure by counterparty' : 'Breaks by counterparty'}>
        <Chart
          label="Outstanding breaks by counterparty"
          height={HEIGHT}
          onClick={(point) => openBreaks({ model, by: 'counterparty', group: parties[point.dataIndex].filters })}
          option={({ series }) => ({
            grid: { top: 0, right: 20 },
            tooltip: { formatter: (point) => tallyText(parties[indexOf(point)].values[0], parties[indexOf(point)]) },
            xAxis: {
              type: 'value',
              splitNumber: 3,
              minInterval: 1,
              axisLabel: { formatter: hasDollars ? showCompactMoney : showCompact },
            },
            yAxis: {
              type: 'category',
              inverse: true,
              axisLabel: { width: 90, overflow: 'truncate' },
              data: parties.map(({ values }) => values[0]),
            },
            series: [
              {
                type: 'bar',
                color: series[1],
                barMinHeight: 3,
                data: parties.map(({ gross, count }) => (hasDollars ? gross : count)),
              },
            ],
          })}
        />
      </Card>
    </div>
  );
}
