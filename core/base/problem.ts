/** Why something was refused. Plain data, so that it crosses threads and processes whole. */
export interface Problem {
  code: string;
  file?: string;
  line?: number;
  cause: string;
  remedy: string;
  /** Set if the fault came after the command's change was stored, which makes it no refusal. */
  stored?: true;
}

export function describe({ file, line, cause, remedy }: Problem): string {
  const place = file === undefined ? '' : line === undefined ? `${file}: ` : `${file}:${line}: `;
  return `${place}${cause}\n  ${remedy}`;
}

export class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(describe(problem));
    this.problem = problem;
  }
}

export function refuse(problem: Problem): never {
  throw new Refusal(problem);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return {
    code: 'internal',
    cause: `Tieout met a fault of its own: ${messageOf(error)}`,
    remedy: 'The workspace is as it was. Please report this, with what you were doing.',
  };
}

/** A user's text inside a message, cut so that one huge cell cannot flood it. */
export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;

const READING = 'where you choose how to read the file';

/** All words of a message that name an option or a command: first for the command line, then for the window. */
const WORDINGS = {
  signIn: ['Sign in. On the command line, give --user and set TIEOUT_PASSPHRASE.', 'Sign in, then try again.'],
  sourceFile: ['Give one, as SOURCE=FILE.', 'Add a file, and choose that source for it.'],
  withStoredFiles: ['with --add and no files', 'in New run, with "Add to them" and no new file'],
  runs: ['"tieout runs" lists the runs.', 'Choose a run in Results.'],
  calculations: ['"tieout calculations" lists them.', 'Choose a stored calculation.'],
  period: ['Check the files, or give --period.', 'Check the files, or name a period.'],
  breakId: ['Give an id from "tieout breaks list"', 'Give the id that Breaks shows'],
  fewerBreaks: [
    'Give --limit, or write them all to a file with "tieout breaks export".',
    'Filter them, or export them from Breaks.',
  ],
  dateOrder: ['Say which with --date-order mdy or dmy.', `Say which under Dates, ${READING}.`],
  decimalMark: [
    'Name the decimal mark with --decimal . or --decimal , or with "decimal" in the model\'s source.',
    `Set the decimal mark ${READING}.`,
  ],
  oneDecimalMark: [
    'Correct the cell that is wrong, or name the mark with --decimal so that the other cells become invalid rows.',
    `Correct the cell that is wrong, or set the decimal mark ${READING}, so that the other cells become invalid rows.`,
  ],
  encoding: [
    'Name its encoding with --encoding (such as windows-1252 or utf-16le), or save it as UTF-8.',
    `Set its encoding (often Windows-1252) ${READING}, or save it as UTF-8.`,
  ],
  encodingName: [
    'Give --encoding a name such as utf-8, windows-1252 or utf-16le.',
    'Use a name such as utf-8, windows-1252 or utf-16le.',
  ],
  sheet: ['Choose with --sheet.', `Set another sheet ${READING}.`],
  sheetName: ['Name one of them with --sheet.', `Set one of them as the sheet, ${READING}.`],
  pdfLines: [
    'Ask its sender for a file that adds up, or open it in the window, under New run, to correct or confirm its lines.',
    'Correct or confirm its lines with "Check beside the page", in New run.',
  ],
  records: ['Choose with --records.', "Choose with Records, in the model's source."],
  market: ['Say which with --market da or rt.', `Say which under Market, ${READING}.`],
  marketUnused: ['so --market was not used.', 'so the market that you chose was not used.'],
  nodeIds: ['repeat it with --node-ids.', 'repeat it with Node names set to "With their ids".'],
  hours: [
    'Say so with --hours ordinal, or give --hours clock',
    'Set Clock-change days to "In order" to say so, or to "By the clock"',
  ],
  oneMarket: ['Choose one with --market da or --market rt.', 'Choose the prices of one market.'],
  oneIso: ['Choose one with --iso.', 'Choose the prices of one ISO.'],
  oneInterval: ['Choose one with --interval and its minutes.', 'Choose the prices of one interval.'],
  staleRuns: ['Run them again with `tieout prices stale --run-again`.', 'Run them again from Today.'],
  staleCalculations: ['Calculate again with `tieout calculations again NUMBER`.', 'Calculate again from Today.'],
  keepInvoices: [
    'Give --add to keep the earlier invoices, or --drop and its file to take that one out.',
    "Add to the earlier run's files, or use Add invoices in Checkout.",
  ],
  priceImports: ['See the numbers with `tieout prices imports`.', 'Choose one from the list of imports in Prices.'],
} satisfies Record<string, [commandLine: string, window: string]>;

/** What messages are written and stored with: the command line's words. */
export const ADVICE = Object.fromEntries(Object.entries(WORDINGS).map(([name, [words]]) => [name, words])) as Record<
  keyof typeof WORDINGS,
  string
>;

/** A message as the window shows it. */
export const forWindow = (message: string): string =>
  Object.values(WORDINGS).reduce((text, [commandLine, window]) => text.replace(commandLine, window), message);
