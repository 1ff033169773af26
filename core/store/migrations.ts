import { accounts } from './schema/accounts.ts';
import { base } from './schema/base.ts';
import { breaks } from './schema/breaks.ts';
import { calculations } from './schema/calculations.ts';
import { inbox } from './schema/inbox.ts';
import { ledger } from './schema/ledger.ts';
import { models } from './schema/models.ts';
import { prices } from './schema/prices.ts';
import { runs } from './schema/runs.ts';
import { search } from './schema/search.ts';

const FORMAT_1 = [base, accounts, models, runs, breaks, ledger, prices];

/** Its packs have a kind and a version, which a Tieout that knows only format 1 would misread. */
const FORMAT_2: string[] = [calculations, inbox, search];

/**
 * Migration `n` takes a workspace from format `n` to `n + 1`. A released one is never edited: add the next.
 * It adds tables, columns and indexes, and moves no rows, so that an older file can be read as it is (`stand-ins.ts`).
 */
export const MIGRATIONS: readonly string[] = [FORMAT_1, FORMAT_2].map((parts) => parts.join('\n'));
