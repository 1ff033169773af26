import type { View } from '../../../core/views/view.ts';
import { WHOLE_VIEW } from '../../shared/grid/types.ts';
import { navigate } from '../../shared/navigation.ts';

export type Tab = 'periods' | 'lines' | 'import' | 'journals' | 'controls';

export interface LedgerParams {
  tab?: Tab;
  view?: View;
  isPanelClosed?: boolean;
}

/** The view of the rows that have these values, by column. */
export const viewOf = (values: Record<string, string>): View => ({
  ...WHOLE_VIEW,
  filters: Object.entries(values).map(([column, value]) => ({ column, test: 'is', values: [value] })),
});

export const openLines = (values: Record<string, string>): void =>
  navigate('ledger', { tab: 'lines', view: viewOf(values) });
