import type { ReactNode } from 'react';
import { showName } from '../../../core/base/values/display.ts';
import { Badge, toneOfStatus, type Tone } from '../Badge.tsx';

const SET_ASIDE = new Set(['duplicate', 'superseded', 'excluded']);

export const isExceptionStatus = (status: string): boolean => status !== 'reconciled' && !SET_ASIDE.has(status);

export const statusTone = (status: string): Tone =>
  SET_ASIDE.has(status) ? 'neutral' : status === 'partial' ? 'info' : toneOfStatus(status);

export const ResultBadge = ({ status }: { status: string }): ReactNode =>
  status !== '' && <Badge tone={statusTone(status)}>{showName(status)}</Badge>;
