export const breaks = '';
