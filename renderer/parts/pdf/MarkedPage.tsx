import { ChevronLeft, ChevronRight, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../Button.tsx';
import { Boundaries } from './Boundaries.tsx';
import { boxStyle, PdfPage } from './PdfPage.tsx';
import type { Correcting, PdfReview } from './review.ts';

interface Props extends Correcting {
  path: string;
  page: number;
  rows: PdfReview['rows'];
  current: number | undefined;
  onPage(page: number): void;
}

const showMark = (mark: HTMLElement | null): void => mark?.scrollIntoView({ block: 'nearest' });

/** A page with its lines and column boundaries marked. */
export function MarkedPage({ review, layout, correct, path, page, rows, current, onPage }: Props): ReactNode {
  const { sheets, sha256 } = review;
  const [sheet, cuts] = [sheets[page - 1], layout.cuts ?? review.cuts];
  function halveWidestColumn(): void {
    const edges = [0, ...cuts.toSorted((a, b) => a - b), sheet.width];
    const widths = edges.slice(1).map((edge, at) => edge - edges[at]);
    const widest = widths.indexOf(Math.max(...widths));
    correct({ cuts: [...cuts, edges[widest] + widths[widest] / 2] });
  }
  return (
    <div className="stack tight">
      <div className="row">
        <IconButton icon={ChevronLeft} label="Previous page" disabled={page === 1} onClick={() => onPage(page - 1)} />
        <span>
          Page {page} of {sheets.length}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Next page"
          disabled={page === sheets.length}
          onClick={() => onPage(page + 1)}
        />
        <span className="grow" />
        <Button compact icon={Plus} onClick={halveWidestColumn}>
          Add a column boundary
        </Button>
      </div>
      <div className="pdf-desk">
        <PdfPage sha256={sha256} content={{ file: path }} page={page} sheet={sheet}>
          {rows.map(({ line, kind, box }) => (
            <div
              key={line}
              ref={line === current ? showMark : undefined}
              className="pdf-mark"
              data-kind={review.doubts.some((doubt) => doubt.line === line) ? 'doubt' : kind}
              data-current={line === current || undefined}
              style={boxStyle(box, sheet)}
            />
          ))}
          <Boundaries cuts={cuts} width={sheet.width} onChange={(moved) => correct({ cuts: moved })} />
        </PdfPage>
      </div>
    </div>
  );
}
