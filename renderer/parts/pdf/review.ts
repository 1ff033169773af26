import type { OutputOf } from '../../../core/app/map.ts';
import type { PdfLayout } from '../../../core/read/formats/pdf/guide.ts';

export type PdfReview = OutputOf<'pdf.review'>;

/** What each part of the dialog shows and corrects. */
export interface Correcting {
  review: PdfReview;
  layout: PdfLayout;
  correct(change: Partial<PdfLayout>): void;
}

export const withOrWithout = (list: readonly string[], item: string, isIn: boolean): string[] => [
  ...list.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];
