import { useEffect, useEffectEvent, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { messageOf } from '../../../core/base/problem.ts';
import type { PdfSheet } from '../../../core/read/formats/pdf/page.ts';
import type { PdfBox } from '../../../core/read/formats/pdf/review.ts';
import { Notice } from '../states.tsx';
import './pdf.css';

export const shareOf = (part: number, whole: number): string => `${(100 * part) / whole}%`;

export const boxStyle = ({ left, top, right, bottom }: PdfBox, { width, height }: PdfSheet): CSSProperties => ({
  left: shareOf(left - 2, width),
  top: shareOf(top, height),
  width: shareOf(right - left + 4, width),
  height: shareOf(bottom - top, height),
});

interface Props {
  sha256: string;
  content: InputOf<'pdf.content'>;
  page: number;
  sheet: PdfSheet;
  style?: CSSProperties;
  /** Marks that lie over the page. */
  children?: ReactNode;
}

/** One page of a PDF. PDF.js is loaded when the first is shown. */
export function PdfPage({ sha256, content, page, sheet, style, children }: Props): ReactNode {
  const paper = useRef<HTMLDivElement>(null);
  const [fault, setFault] = useState<string>();
  const draw = useEffectEvent(async () => (await import('./draw.ts')).drawPage(sha256, content, page, sheet.turn));
  useEffect(() => {
    const holder = paper.current;
    let isWanted = true;
    draw().then(
      (canvas) => isWanted && holder?.replaceChildren(canvas),
      (error: unknown) => isWanted && setFault(messageOf(error)),
    );
    return () => {
      isWanted = false;
      holder?.replaceChildren();
      setFault(undefined);
    };
  }, [sha256, page]);
  return (
    <div className="pdf-page" style={{ aspectRatio: `${sheet.width} / ${sheet.height}`, ...style }}>
      <div ref={paper} role="img" aria-label={`Page ${page}`} />
      {fault === undefined ? children : <Notice tone="critical">This page could not be drawn. {fault}</Notice>}
    </div>
  );
}
