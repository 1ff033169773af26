import { navigate } from '../navigation.ts';

export interface DisputesParams {
  reference?: string;
  isPanelClosed?: boolean;
}

export const openDispute = (reference?: string): void => navigate('disputes', { reference });
