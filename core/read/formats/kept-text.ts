const KEPT = /^ *="([^"]*(?:""[^"]*)*)" *$/;

/** `="0120"` as `0120`. Exports write a cell so to stop Excel from making a number of it. */
export function keptText(cell: string): string {
  return cell.includes('="') ? (KEPT.exec(cell)?.[1].replaceAll('""', '"') ?? cell) : cell;
}
