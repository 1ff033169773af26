import * as z from 'zod';
import { words } from '../base/inputs.ts';
import { canonicalCode } from '../base/values/text.ts';
import { OTHER_ITEMS } from './bill-items.ts';

export const period = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-06');

export const lineId = z.int({ error: "must be a line's id" }).min(1);

export const size = z
  .string()
  .regex(/^\$?(\d{1,30}|[1-9]\d{0,2}(,\d{3}){1,9})(\.\d{1,30})?$/, 'must be dollars, from 0, such as 50 or $1,250.50')
  .transform((text) => text.replace(/[$,]/g, ''));

const code = words(200).transform(canonicalCode);
const item = code.refine((text) => text === OTHER_ITEMS || /^\d+$/.test(text), {
  error: "must be a billing line item's number, such as 1100, or OTHER",
});
const party = code.refine((name) => name !== 'PJM', {
  error: "must not be PJM, whose accounts are its cycles' and items'",
});
const accountsOf = (name: typeof code, most: number) => z.array(z.tuple([name, z.literal('').or(words(64))])).max(most);
const days = (least: number, most: number) =>
  z
    .int({ error: `must be a whole number of days from ${least} to ${most}` })
    .min(least)
    .max(most);

/** Terms left out of a cycle's change stay as they are. */
export const controlChange = z.discriminatedUnion('control', [
  z.strictObject({
    control: z.literal('cycles'),
    cycle: code,
    windowDays: days(0, 3650).optional(),
    account: words(64).optional(),
    offsetDays: days(-366, 366).optional(),
  }),
  z.strictObject({ control: z.literal('materiality'), materiality: size }),
  z.strictObject({
    control: z.literal('adjustments'),
    adjustmentMonths: z.int({ error: 'must be a whole number of months from 0 to 120' }).min(0).max(120).nullable(),
  }),
  z.strictObject({
    control: z.literal('items'),
    itemAccounts: accountsOf(item, 2000).min(1),
  }),
  z.strictObject({
    control: z.literal('accounts'),
    payableAccount: words(64).optional(),
    costCentres: accountsOf(code, 20_000).optional(),
    partyAccounts: accountsOf(party, 2000).optional(),
    partyPayables: accountsOf(party, 2000).optional(),
  }),
]);
