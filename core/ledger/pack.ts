import { float64s, int32s, optional, record, uint8s } from '../store/codec.ts';
import { packKind } from '../store/pack-kind.ts';
import { numberColumn, textColumn } from '../store/table-codecs.ts';
import type { Packed } from './book.ts';
import type { Lines } from './lines.ts';
import type { Steps } from './steps.ts';

const lines = record<Lines>({
  id: ['id', int32s],
  node: ['node', textColumn],
  day: ['day', int32s],
  cycle: ['cycle', textColumn],
  seq: ['seq', float64s],
  amount: ['amount', numberColumn],
  postingTime: ['postingTime', float64s],
  age: ['age', int32s],
  window: ['window', int32s],
  account: ['account', textColumn],
  duePeriod: ['duePeriod', int32s],
  bill: ['bill', textColumn],
  increment: ['increment', numberColumn],
  origin: ['origin', int32s],
  sourceLine: ['sourceLine', int32s],
  fault: ['fault', textColumn],
});

const steps = record<Steps>({
  id: ['id', int32s],
  state: ['state', uint8s],
  decided: ['decided', uint8s],
  delta: ['delta', numberColumn],
  period: ['period', int32s],
});

const version1 = record<Packed>({
  lines: ['lines', optional(lines)],
  steps: ['steps', steps],
  billed: ['billed', optional(lines)],
});

/** The lines that an import or a decision brought, and the steps that lines took. */
export const LEDGER_PACK = packKind({ kind: 'ledger entry', version: 1, codec: version1, format1: version1 });
