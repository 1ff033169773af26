export const prices = '';
