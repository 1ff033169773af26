import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/**
 * The edition of the readers and rules, stored with each run, import and decision. A release that would answer some
 * input differently raises it, so that `verify` can tell a correction from tampering. Work that names none is of 1.
 */
export const RULES = 2;
