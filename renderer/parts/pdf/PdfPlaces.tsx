import { Maximize2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { InputOf, OutputOf } from '../../../core/app/map.ts';
import { IconButton } from '../Button.tsx';
import { Dialog } from '../Dialog.tsx';
import { useQuery } from '../use-query.ts';
import { boxStyle, PdfPage, shareOf } from './PdfPage.tsx';

type Origin = InputOf<'pdf.places'>['origin'];

/** Points of the page that are shown around the cited rows. */
const [AROUND, BESIDE] = [60, 12];
const MOST_PAGES = 3;

const showMark = (mark: HTMLElement | null): void => mark?.scrollIntoView({ block: 'center' });

function Excerpt({ origin, place }: { origin: Origin; place: OutputOf<'pdf.places'>[number] }): ReactNode {
  const { page, sheet, rows } = place;
  const [isWhole, setWhole] = useState(false);
  const boxes = rows.map(({ box }) => box);
  const left = Math.max(0, Math.min(...boxes.map((box) => box.left)) - BESIDE);
  const top = Math.max(0, Math.min(...boxes.map((box) => box.top)) - AROUND);
  const width = Math.min(sheet.width, Math.max(...boxes.map((box) => box.right)) + BESIDE) - left;
  const height = Math.min(sheet.height, Math.max(...boxes.map((box) => box.bottom)) + AROUND) - top;
  const shown = { sha256: origin.sha256, content: { origin }, page, sheet };
  const marks = (ref?: typeof showMark): ReactNode =>
    rows.map(({ line, box }) => (
      <div key={line} ref={ref} className="pdf-mark" data-current style={boxStyle(box, sheet)} />
    ));
  const cropped = { width: shareOf(sheet.width, width), left: shareOf(-left, width), top: shareOf(-top, height) };
  return (
    <div className="pdf-excerpt" style={{ aspectRatio: `${width} / ${height}` }}>
      <PdfPage {...shown} style={cropped}>
        {marks()}
      </PdfPage>
      <IconButton icon={Maximize2} label={`Show all of page ${page}`} onClick={() => setWhole(true)} />
      {isWhole && (
        <Dialog title={`${origin.name ?? 'The file'}, page ${page}`} width={900} onClose={() => setWhole(false)}>
          <PdfPage {...shown}>{marks(showMark)}</PdfPage>
        </Dialog>
      )}
    </div>
  );
}

/** Cited rows where their PDF prints them. */
export function PdfPlaces({ origin, lines }: { origin: Origin; lines: number[] }): ReactNode {
  const { data = [] } = useQuery('pdf.places', { origin, lines }, { once: true });
  return data.slice(0, MOST_PAGES).map((place) => <Excerpt key={place.page} origin={origin} place={place} />);
}
