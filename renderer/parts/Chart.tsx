import { BarChart, HeatmapChart, LineChart } from 'echarts/charts';
import type { BarSeriesOption, HeatmapSeriesOption, LineSeriesOption } from 'echarts/charts';
import * as parts from 'echarts/components';
import { init, use as register, type ComposeOption, type ECElementEvent, type ECharts } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { useEffect, useEffectEvent, useRef, useSyncExternalStore, type ReactNode } from 'react';
import { chartColors, chartTheme, type ChartColors } from './chart-theme.ts';

register([
  BarChart,
  HeatmapChart,
  LineChart,
  CanvasRenderer,
  parts.GridComponent,
  parts.LegendComponent,
  parts.TooltipComponent,
  parts.MarkLineComponent,
  parts.VisualMapContinuousComponent,
  parts.DataZoomInsideComponent,
]);

export type ChartOption = ComposeOption<
  | BarSeriesOption
  | HeatmapSeriesOption
  | LineSeriesOption
  | parts.GridComponentOption
  | parts.LegendComponentOption
  | parts.TooltipComponentOption
  | parts.MarkLineComponentOption
  | parts.VisualMapComponentOption
  | parts.DataZoomComponentOption
>;

interface Props {
  /** What it shows, for those who cannot see it. */
  label: string;
  height?: number | string;
  option(colors: ChartColors): ChartOption;
  onClick?(point: ECElementEvent): void;
}

const DARK = matchMedia('(prefers-color-scheme: dark)');

function onThemeChange(listener: () => void): () => void {
  DARK.addEventListener('change', listener);
  return () => DARK.removeEventListener('change', listener);
}

/** An ECharts chart in the window's theme. Tooltips are drawn on the canvas, so a user's text is never markup. */
export function Chart({ label, height = 220, option, onClick }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts>(null);
  const isDark = useSyncExternalStore(onThemeChange, () => DARK.matches);
  const click = useEffectEvent((point: ECElementEvent) => onClick?.(point));

  useEffect(() => {
    const drawn = (chart.current = init(box.current, chartTheme(chartColors())));
    drawn.on('click', (point) => click(point));
    const observer = new ResizeObserver(() => drawn.resize());
    observer.observe(drawn.getDom());
    return () => {
      observer.disconnect();
      drawn.dispose();
    };
  }, [isDark]);

  useEffect(() => {
    const given = option(chartColors());
    const tooltip = { confine: true, ...given.tooltip, renderMode: 'richText' };
    chart.current?.setOption({ animation: false, ...given, tooltip }, { notMerge: true });
  }, [option, isDark]);

  return <div ref={box} role="img" aria-label={label} style={{ height, minWidth: 0, overflow: 'hidden' }} />;
}
