import { LIMITS } from '../../base/limits.ts';
import { counted, refuse } from '../../base/problem.ts';
import type { Origin } from '../../base/tables/table.ts';
import type { Suspicion } from '../../recon/causes/suspicion.ts';

export interface DossierColumn {
  title: string;
  type: 'text' | 'decimal' | 'money';
}

/** All that the other party is told. It is built from the disputed rows alone, so nothing else can reach a package. */
export interface Dossier {
  party: string;
  subject: 'breaks' | 'ledger';
  /** The ids of the breaks, or of the ledger's lines. */
  items: string[];
  amount: string;
  /** How the amount is worked out, in a sentence or two. */
  basis: string;
  columns: DossierColumn[];
  /** A cell is marked where the two sides disagree. */
  rows: { cells: string[]; marked: boolean[]; isTotal?: boolean }[];
  citations: { whose: string; origin: Origin; line: number }[];
  calculated?: CalculatedItem[];
}

/** Where a calculated break is in a run's results, and what was found of it. */
export interface CalculatedItem {
  run: number;
  matcher: string;
  line: number;
  suspicion: Suspicion;
}

/** A table of the calculation, which is a section of the summary and a sheet of the workbook. */
export interface Exhibit extends Pick<Dossier, 'columns' | 'rows'> {
  title: string;
  note: string;
}

/** What a package adds for calculated breaks. */
export interface Workings extends Pick<Dossier, 'citations'> {
  findings: string[];
  exhibits: Exhibit[];
}

export function checkSize(rows: number): void {
  if (rows <= LIMITS.packageRows) return;
  refuse({
    code: 'limit.package',
    cause: `A package holds at most ${counted(LIMITS.packageRows, 'row')}.`,
    remedy: 'Send several, for example one for each day.',
  });
}
