import statements from '../../../assets/profiles/statements.json' with { type: 'json' };
import trades from '../../../assets/profiles/trades.json' with { type: 'json' };

/** The shipped profiles, as written. */
export const SHIPPED: readonly { name: string; recognise?: string }[] = [...statements, ...trades];

/** Whether any profile knows a file's opening. It needs no schema, which a thread that reads a plain table is spared. */
export const isKnownOpening = (head: string): boolean =>
  SHIPPED.some(({ recognise }) => recognise !== undefined && new RegExp(recognise, 'i').test(head));
