import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { showNumber } from '../../../core/base/values/display.ts';
import type { PdfLayout } from '../../../core/read/formats/pdf/guide.ts';
import { pageOfLine } from '../../../core/base/pdf.ts';
import { Button } from '../Button.tsx';
import { call } from '../call.ts';
import { ConfirmDialog } from '../Dialog.tsx';
import { fileName } from '../files.ts';
import { Loading, Notice, ProblemNote } from '../states.tsx';
import { attempt, toast } from '../toast.ts';
import { usePreview } from '../use-preview.ts';
import { LayoutForm } from './LayoutForm.tsx';
import { MarkedPage } from './MarkedPage.tsx';
import { PageRows } from './PageRows.tsx';
import type { PdfReview } from './review.ts';

interface Props {
  path: string;
  /** The fields of the source that it is for, to offer as names of columns. */
  fields: readonly string[];
  /** Why it could not be read, if that is why this was opened. */
  lack?: string;
  onSettled?(): void;
  onClose(): void;
}

const UNCORRECTED: PdfLayout = { party: '', mark: '', names: [], reversed: [], skipped: [], kept: [], values: [] };

function Proof({ review: { doubts, confirmed, lineCount, sum } }: { review: PdfReview }): ReactNode {
  if (doubts.length === 0)
    return (
      <Notice tone="good">
        {counted(lineCount, 'line adds', 'lines add')} up to {showNumber(sum, 2)}, as printed.
      </Notice>
    );
  return (
    <Notice tone={confirmed ? 'warning' : 'critical'}>
      {doubts[0].cause} {doubts.length > 1 && `And ${counted(doubts.length - 1, 'more doubt')}.`}{' '}
      {confirmed && `${confirmed.by} has confirmed these lines: ${confirmed.reason}`}
    </Notice>
  );
}

/** A PDF's table beside its page, to be corrected, or confirmed where it does not add up. */
export function PdfCheck({ path, fields, lack, onSettled, onClose }: Props): ReactNode {
  const [draft, setDraft] = useState<PdfLayout>();
  const preview = usePreview('pdf.review', { file: path, layout: draft }, { keep: true });
  const review = preview.data;
  const layout = draft ?? review?.layout ?? UNCORRECTED;
  const [place, setPlace] = useState<{ page: number; line?: number }>();
  if (review && !place) {
    const line = review.doubts.at(0)?.line;
    setPlace({ page: pageOfLine(line ?? review.rows[0].line), line });
  }
  const needsReason = review !== undefined && review.doubts.length > 0 && !review.confirmed;
  const party = layout.party.trim();

  async function settle(reason: string): Promise<void> {
    await call('pdf.settle', {
      file: path,
      layout,
      remember: party !== '',
      reason: reason || undefined,
      stamp: review?.stamp,
    });
    onSettled?.();
  }
  async function forget(): Promise<void> {
    await call('pdf.forget', { party });
    toast(`Forgot the layout of ${party}`);
    setDraft(UNCORRECTED);
  }
  const afresh = (
    <Button compact variant="ghost" onClick={() => setDraft(UNCORRECTED)}>
      Undo all corrections
    </Button>
  );
  function sides(shown: PdfReview, page: number): ReactNode {
    const correct = (change: Partial<PdfLayout>): void => setDraft({ ...layout, ...change });
    const rows = shown.rows.filter(({ line }) => pageOfLine(line) === page);
    const common = { review: shown, layout, correct };
    return (
      <div className="pdf-check">
        <MarkedPage
          {...common}
          path={path}
          page={page}
          rows={rows}
          current={place?.line}
          onPage={(next) => setPlace({ page: next })}
        />
        <div className="stack tight">
          <Proof review={shown} />
          {lack && !draft && <Notice tone="warning">{lack}</Notice>}
          <PageRows
            {...common}
            rows={rows}
            fields={fields}
            current={place?.line}
            onPoint={(line) => setPlace({ page, line })}
          />
          <LayoutForm {...common} />
          <div className="row">
            {afresh}
            {shown.parties.includes(party) && (
              <Button compact variant="ghost" onClick={() => attempt(forget)}>
                Forget the layout of {party}
              </Button>
            )}
          </div>
        </div>
      </div>
    );
  }
  return (
    <ConfirmDialog
      title={`Check ${fileName(path)} beside the page`}
      width={1500}
      confirm={
        needsReason
          ? `Confirm these ${counted(review.lineCount, 'line')}`
          : party
            ? 'Remember and use'
            : 'Use these lines'
      }
      command="pdf.settle"
      reason={needsReason ? 'required' : undefined}
      reasonLabel="Why these lines are right all the same"
      preview={preview}
      onConfirm={settle}
      onClose={onClose}
    >
      <ProblemNote problem={preview.problem} actions={draft && afresh} />
      {review && place ? sides(review, place.page) : preview.loading && <Loading />}
    </ConfirmDialog>
  );
}
