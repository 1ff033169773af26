import { counted, refuse } from './problem.ts';

const MIB = 2 ** 20;

/** Every limit on input. Each is well above real use, and below the point where the runtime itself would fail. */
export const LIMITS = {
  /** Bytes of one file, and of delimited text or JSON Lines after unpacking. These are read as a stream. */
  textBytes: 4096 * MIB,
  /** Bytes of XML, JSON or EDI after unpacking. These are parsed whole, and a string holds at most 512 MiB. */
  documentBytes: 256 * MIB,
  /** Bytes of a PDF, which is parsed whole, and sent whole to the window. */
  pdfBytes: 64 * MIB,
  pdfPages: 2000,
  /** For the worker that parses one PDF. An honest page takes some hundredths of a second. */
  pdfSeconds: 180,
  pdfMebibytes: 2048,
  /** For the worker that opens a stored file again, to show its cited lines. */
  linesSeconds: 600,
  /** Rows of one source. Row numbers are 32-bit, and each row costs memory in every column. */
  rows: 20_000_000,
  columns: 1000,
  /** Rows of a worksheet, as in Excel. */
  sheetRows: 2 ** 20,
  /** Cells of an .xls workbook, a web page or an XML spreadsheet, which are held in memory whole. */
  heldCells: 40_000_000,
  /** Bytes of one cell. A longer one is nearly always a quote that was never closed. */
  cellBytes: MIB,
  /** Bytes of one line of text, so that a file with no line ends is refused before it fills memory. */
  lineBytes: 16 * MIB,
  /** Levels of XML elements or JSON values, which parsers walk by recursion. */
  nesting: 200,
  /** Different names of elements, attributes or keys in one document. Each is kept as a column. */
  names: 10_000,
  /** Files in a zip, and in the zips inside it. */
  members: 2 ** 16 - 1,
  /** Archives inside one another. A workbook counts as one. */
  archiveDepth: 4,
  /** Lines above a header. */
  titleLines: 1000,
  /** Digits of a decimal, before and after the point together. */
  digits: 30,
  /** Files, zip members and sheets of one source. A row names its own in 16 bits. */
  tablesOfSource: 2 ** 16 - 1,
  /** Bytes of a model file or of a script. */
  modelBytes: 16 * MIB,
  /** Characters of a formula. It is checked and worked out by recursion. */
  formulaLength: 2000,
  /** From a start to an end whose hours are counted or priced. A longer span is a mistyped year. */
  spanYears: 40,
  /** Rows that one calculation makes. Each is several objects while it is added up. */
  calculatedRows: 5_000_000,
  /** For one call of a custom function, or for loading one script. An honest call takes microseconds. */
  scriptSeconds: 5,
  /** For trying a field's pattern on one batch of cells. An honest pattern takes milliseconds. */
  patternSeconds: 3,
  /** All of the interpreter's memory. A post function's candidates take about 200 bytes each. */
  scriptMebibytes: 256,
  /** Different pairs that pass the rules of one `pair` pass. Each is an edge held in memory. */
  candidatePairs: 50_000_000,
  /** Looks at a pair of rows in one `pair` pass, to try its rules or to weigh it against others. */
  pairSteps: 4_000_000_000,
  /** Breaks in one listing. More would not fit in one JSON text. */
  listedBreaks: 500_000,
  /** The years of a date given to a command. One outside them is a slip of the keys. */
  firstYear: 1990,
  lastYear: 2099,
  /** Rows of one dispute package, whose summary a person must be able to read. */
  packageRows: 20_000,
} as const;

const mebibytes = (bytes: number): string => `${bytes / MIB} MiB`;

const WORDING = {
  textBytes: `${mebibytes(LIMITS.textBytes)} for a file, after unpacking`,
  documentBytes: `${mebibytes(LIMITS.documentBytes)} for an XML, JSON, EDI, HTML or .xls document, a Parquet page, or an archive inside another`,
  pdfBytes: `${mebibytes(LIMITS.pdfBytes)} for a PDF, and ${mebibytes(LIMITS.documentBytes)} for what it unpacks to`,
  pdfPages: `${counted(LIMITS.pdfPages, 'page')} for a PDF, each of at most 999 lines`,
  linesSeconds: `${LIMITS.linesSeconds} seconds, and the memory at hand, to find a stored file's cited lines`,
  pdfSeconds: `${LIMITS.pdfSeconds} seconds and ${LIMITS.pdfMebibytes} MiB of memory to parse a PDF`,
  rows: `${LIMITS.rows / 1e6} million rows for a source`,
  columns: `${LIMITS.columns} columns`,
  cellBytes: `${mebibytes(LIMITS.cellBytes)} for a cell`,
  lineBytes: `${mebibytes(LIMITS.lineBytes)} for a line (and ${mebibytes(LIMITS.cellBytes)} for a cell)`,
  sheetRows: `${counted(LIMITS.sheetRows, 'row')} for a sheet`,
  heldCells: `${LIMITS.heldCells / 1e6} million cells for an .xls workbook, a web page or an XML spreadsheet`,
  names: `${counted(LIMITS.names, 'different name')} in a document`,
  members: `${counted(LIMITS.members, 'file')} in a zip, or sheets in a workbook`,
  archiveDepth: `${LIMITS.archiveDepth} archives inside one another`,
  nesting: `${LIMITS.nesting} levels of nesting`,
} as const;

export function pastLimit(limit: keyof typeof WORDING, file: string, line?: number): never {
  refuse({
    code: `limit.${limit}`,
    file,
    line,
    cause: `This is past Tieout's limit of ${WORDING[limit]}.`,
    remedy: 'Check that it is the right file. If it is, split it into smaller ones.',
  });
}
