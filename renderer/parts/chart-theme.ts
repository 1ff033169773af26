const TOKENS = ['text', 'muted', 'border', 'surface', 'raised', 'accent', 'good', 'warning', 'critical'] as const;

/** A canvas cannot read CSS variables, so charts are given the current theme's colours. */
export type ChartColors = Record<(typeof TOKENS)[number], string> & {
  /** Blue, amber, green, red, violet, cyan, olive, grey. */
  series: string[];
};

export function chartColors(): ChartColors {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`);
  return {
    ...(Object.fromEntries(TOKENS.map((name) => [name, token(name)])) as Record<(typeof TOKENS)[number], string>),
    series: Array.from({ length: 8 }, (_, place) => token(`chart-${place + 1}`)),
  };
}

export function chartTheme({ text, muted, border, raised, series }: ChartColors): object {
  const fontFamily = 'Inter Variable, sans-serif';
  const label = { color: muted, fontSize: 11, fontFamily };
  const axis = (hasLines: boolean): object => ({
    axisLine: { show: !hasLines, lineStyle: { color: border } },
    axisTick: { show: false },
    axisLabel: { ...label, hideOverlap: true },
    nameTextStyle: label,
    splitLine: { show: hasLines, lineStyle: { color: border } },
  });
  return {
    color: series,
    textStyle: { fontFamily, color: text },
    grid: { left: 4, right: 12, top: 28, bottom: 4 },
    categoryAxis: axis(false),
    timeAxis: axis(false),
    valueAxis: axis(true),
    legend: { top: 0, left: 0, bottom: 'auto', icon: 'roundRect', itemWidth: 10, itemHeight: 10, textStyle: label },
    visualMap: { textStyle: label },
    tooltip: { backgroundColor: raised, borderColor: border, textStyle: { color: text, fontSize: 12, fontFamily } },
    line: { symbol: 'circle', symbolSize: 5, lineStyle: { width: 2 } },
    bar: { barMaxWidth: 28 },
  };
}
