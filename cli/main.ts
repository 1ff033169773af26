import { Command, CommanderError } from 'commander';
import { codeOf, describe, problemOf } from '../core/base/problem.ts';
import { VERSION } from '../core/base/version.ts';
import * as accounts from './commands/accounts.ts';
import * as audit from './commands/audit.ts';
import * as breaks from './commands/breaks.ts';
import * as calculate from './commands/calculate.ts';
import * as checkout from './commands/checkout.ts';
import * as demo from './commands/demo.ts';
import * as disputes from './commands/disputes.ts';
import * as files from './commands/files.ts';
import * as inbox from './commands/inbox.ts';
import * as ledger from './commands/ledger.ts';
import * as models from './commands/models.ts';
import * as monthEnd from './commands/month-end.ts';
import * as prices from './commands/prices.ts';
import * as runs from './commands/runs.ts';
import * as search from './commands/search.ts';
import * as window from './commands/window.ts';
import { repeated } from './options.ts';
import { Terminal } from './terminal.ts';
import { printable } from './text-table.ts';

const UNFINISHED = 1;
const REFUSED = 2;

const program = new Command('tieout')
  .description('Reconciles power and gas trades, statements and prices, exactly and reproducibly.')
  .version(VERSION)
  .option('--workspace <file>', 'the workspace (default: TIEOUT_WORKSPACE, else one in your data folder)')
  .option('--user <name>', 'who acts (default: your login name)')
  .option('--json', 'print one JSON value')
  .option('--encoding <name>', 'the encoding of text files, such as windows-1252; or SOURCE=NAME', repeated)
  .option('--date-order <order>', 'mdy or dmy, for dates such as 6/1/2026; or SOURCE=ORDER', repeated)
  .option('--decimal <mark>', '"." or ",", for numbers such as 1,234; or SOURCE=MARK', repeated)
  .option('--sheet <name>', 'the sheet of a workbook; or SOURCE=NAME', repeated)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const terminal = new Terminal(program);
for (const subject of [
  window,
  demo,
  runs,
  calculate,
  inbox,
  checkout,
  models,
  breaks,
  disputes,
  search,
  ledger,
  monthEnd,
  prices,
  files,
  accounts,
  audit,
]) {
  subject.register(program, terminal);
}

// A reader such as `head` may close the pipe early, and that is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

program
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : REFUSED;
      return;
    }
    if (process.env.TIEOUT_DEBUG) console.error(error);
    const problem = problemOf(error);
    process.stderr.write(`${printable(describe(problem))}\n`);
    process.exitCode = problem.stored ? UNFINISHED : REFUSED;
  })
  .finally(() => terminal.close());
