import type { View } from '../../../core/views/view.ts';
import { viewOf } from '../../shared/grid/types.ts';
import { navigate } from '../../shared/navigation.ts';

export type Tab = 'periods' | 'lines' | 'import' | 'journals' | 'controls';

export interface LedgerParams {
  tab?: Tab;
  view?: View;
  isPanelClosed?: boolean;
}

export const openLines = (values: Record<string, string>): void =>
  navigate('ledger', { tab: 'lines', view: viewOf(values) });
