export const ledger = '';
