import { toHtml } from 'hast-util-to-html';
import { h, type Child } from 'hastscript';

const STYLE = `
  @page { size: letter landscape; margin: 12mm }
  body { font: 13px/1.45 system-ui, sans-serif; color: #1b2230; background: #fff; margin: 32px }
  h1 { font-size: 22px; margin: 0 0 12px }
  h2 { font-size: 15px; margin: 28px 0 6px; break-after: avoid }
  h3 { font-size: 13px; margin: 16px 0 0; break-after: avoid }
  p { margin: 2px 0 8px; color: #515b6e; break-after: avoid }
  dl { display: grid; grid-template-columns: max-content auto; gap: 2px 20px; margin: 0 }
  dt { color: #515b6e } dd { margin: 0; font-weight: 600 }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
  th, td { padding: 4px 8px; text-align: left; border-bottom: 1px solid #d8dce4 }
  th { vertical-align: bottom; border-bottom-color: #1b2230 }
  td { white-space: nowrap } tr { break-inside: avoid } .totals { font-weight: 700; background: #f2f4f8 }
  tfoot { display: table-row-group } tfoot td { font-weight: 700; border: 0 }
  .number { text-align: right } .number + :not(.number) { padding-left: 14px } .differs { font-weight: 700; background: #fdeed0 }
  .finding { color: inherit; font-weight: 600; break-after: auto } .exhibit table { width: auto; min-width: 40% }
  .exhibit td:nth-child(n + 9):not(.number) { white-space: normal }
  @media print { body { margin: 0; font-size: 9px } th, td { padding: 3px 4px } td { white-space: normal } }`;

/** Names and values. A blank value leaves its line out. */
export const factList = (facts: readonly (readonly (string | null | undefined)[])[]): Child =>
  h(
    'dl',
    facts.flatMap(([name, value]) => (value ? [h('dt', name), h('dd', value)] : [])),
  );

/** A page to send or print, which loads nothing. It is built as a tree, so no text can become markup. */
export function printedPage(title: string, content: readonly Child[]): string {
  const head = h('head', [
    h('meta', { charset: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: "default-src 'none'; style-src 'unsafe-inline'" }),
    h('title', title),
    h('style', STYLE),
  ]);
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, h('body', h('h1', title), ...content)))}\n`;
}
