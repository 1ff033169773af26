export type Cell = string | number | null | undefined;

/** Text from a file must not steer the terminal, so control characters other than line feeds are replaced. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '\ufffd');

/** Rows under a header, in columns. Columns of numbers are set right. */
export function textTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const body = rows.map((row) => row.map((cell) => String(cell ?? '').replace(/\s+/g, ' ')));
  const padders = header.map((title, column) => {
    const width = body.reduce((widest, row) => Math.max(widest, row[column].length), title.length);
    const isNumeric = body.every((row) => /^(-?[\d,.]+%?)?$/.test(row[column]));
    return (text: string): string => (isNumeric ? text.padStart(width) : text.padEnd(width));
  });
  return [header, ...body]
    .map((row) =>
      row
        .map((text, column) => padders[column](text))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
