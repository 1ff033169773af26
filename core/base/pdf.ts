import type { DocumentInitParameters } from 'pdfjs-dist/types/src/display/api.js';

/**
 * How PDF.js opens every file. It is given no address for fonts, maps or decoders, so it fetches none; glyphs are drawn
 * as outlines, so no font is installed; and its sandbox for a file's scripts is not loaded at all.
 */
export const SEALED: DocumentInitParameters = {
  disableFontFace: true,
  useSystemFonts: false,
  useWorkerFetch: false,
  useWasm: false,
  enableXfa: false,
  verbosity: 0,
};

/** A row of a PDF is cited by one number: 2014 is the 14th line of page 2. */
export const LINES_A_PAGE = 1000;

export const pageOfLine = (line: number): number => Math.floor(line / LINES_A_PAGE);

export const placeInWords = (line: number): string => `page ${pageOfLine(line)}, line ${line % LINES_A_PAGE}`;
