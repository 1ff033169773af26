import type { View } from '../../../core/present/views/view.ts';
import { viewOf } from '../grid/types.ts';
import { navigate } from '../navigation.ts';

export type Tab = 'periods' | 'lines' | 'import' | 'journals' | 'controls';

export interface LedgerParams {
  tab?: Tab;
  view?: View;
  isPanelClosed?: boolean;
}

export const openLines = (values: Record<string, string>): void =>
  navigate('ledger', { tab: 'lines', view: viewOf(values) });
