import { useState, type ReactNode } from 'react';
import { counted, problemOf } from '../../../core/base/problem.ts';
import type { CheckoutBoard } from '../../../core/desk/checkout/board.ts';
import { call } from '../../parts/call.ts';
import { fileName, pickFiles } from '../../parts/files.ts';
import { PdfCheck } from '../../parts/pdf/PdfCheck.tsx';
import { openResults } from '../../parts/places/results.ts';
import { attempt, toast } from '../../parts/toast.ts';

type Latest = NonNullable<CheckoutBoard['latest']>;

const FIELDS = ['deal_id', 'quantity', 'price', 'amount', 'counterparty', 'month'];

/** Runs the month's latest date again with more invoices, so that those already in hand stay compared. */
async function compare({ model, date, source }: Latest, paths: readonly string[]): Promise<void> {
  const files = paths.map((path) => ({ source, path }));
  const { run, whatIf, warnings } = await call(
    'runs.reconcile',
    { model, date, files, add: true },
    { label: 'Comparing' },
  );
  const outcome = whatIf ? `Run ${run} is what-if, and changes nothing here` : `Compared in run ${run}`;
  toast(warnings.length > 0 ? `${outcome}, with ${counted(warnings.length, 'warning')}` : outcome, {
    action: { label: 'Show', run: () => openResults({ run }) },
  });
}

/** Asks for invoices and compares them. A PDF that needs a person's word is put beside its page first. */
export function useAddInvoices(): [add: (latest: Latest) => Promise<void>, dialog: ReactNode] {
  const [waiting, setWaiting] = useState<{ path: string; lack?: string; goOn(): Promise<void> }>();
  async function tryToCompare(latest: Latest, paths: readonly string[]): Promise<void> {
    try {
      await compare(latest, paths);
    } catch (error) {
      const { code, file, cause } = problemOf(error);
      const path = paths.find((one) => fileName(one) === file);
      const lacksColumn = code === 'import.column' && /\.pdf$/i.test(file ?? '');
      if (path === undefined || (code !== 'pdf.unproved' && !lacksColumn)) throw error;
      setWaiting({ path, lack: lacksColumn ? cause : undefined, goOn: () => tryToCompare(latest, paths) });
    }
  }
  async function add(latest: Latest): Promise<void> {
    const paths = await pickFiles('Add invoices');
    if (paths.length > 0) await tryToCompare(latest, paths);
  }
  const dialog = waiting && (
    <PdfCheck
      path={waiting.path}
      fields={FIELDS}
      lack={waiting.lack}
      onSettled={() => void attempt(waiting.goOn)}
      onClose={() => setWaiting(undefined)}
    />
  );
  return [add, dialog];
}
