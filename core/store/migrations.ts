import { accounts } from './schema/accounts.ts';
import { base } from './schema/base.ts';
import { breaks } from './schema/breaks.ts';
import { ledger } from './schema/ledger.ts';
import { models } from './schema/models.ts';
import { prices } from './schema/prices.ts';
import { runs } from './schema/runs.ts';

/** Migration `n` takes a workspace from format `n` to `n + 1`. A released one is never edited: add the next. */
export const MIGRATIONS: readonly string[] = [[base, accounts, models, runs, breaks, ledger, prices].join('\n')];
