import type { ReactNode } from 'react';
import { showName } from '../../../core/values/display.ts';
import { Badge, toneOfStatus, type Tone } from '../../shared/Badge.tsx';

const TRADE_CAPTURE_WORDS = new Map([
  ['reconciled', 'Matched'],
  ['unmatched_internal', 'Unmatched'],
  ['unmatched_external', 'Unmatched matchers'],
]);

const SET_ASIDE = new Set(['duplicate', 'superseded', 'excluded']);

export const isExceptionStatus = (status: string): boolean => status !== 'reconciled' && !SET_ASIDE.has(status);

/** Models with a review pass use the words of trade capture. */
export const statusTitle = (status: string, hasReview = false): string =>
  (hasReview && TRADE_CAPTURE_WORDS.get(status)) || showName(status);

export const statusTone = (status: string): Tone =>
  SET_ASIDE.has(status) ? 'neutral' : status === 'partial' ? 'info' : toneOfStatus(status);

export const ResultBadge = ({ status, hasReview }: { status: string; hasReview?: boolean }): ReactNode =>
  status !== '' && <Badge tone={statusTone(status)}>{statusTitle(status, hasReview)}</Badge>;
