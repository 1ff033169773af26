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
