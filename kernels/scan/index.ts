export { cellCount, end, findStops, guards, longestName, seekLine, splitRows, text, witnesses } from './stretch';
export { codes, codeCells, entryBytes, entryEnds, listCells } from './cells';
