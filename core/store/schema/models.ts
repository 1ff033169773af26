export const models = '';
