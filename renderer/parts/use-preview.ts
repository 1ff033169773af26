import { useState } from 'react';
import type { CommandName, InputOf, OutputOf } from '../../core/app/map.ts';
import { usePerson } from './sign-in.ts';
import { useQuery, type Query } from './use-query.ts';

export interface Preview<Data> extends Query<Data> {
  askAgain(): void;
}

/**
 * What a command would do, for a `ConfirmDialog`. The figures hold still while they are read, and are asked for again
 * when another person signs in or the command is refused. Send their `stamp` with the command.
 */
export function usePreview<Name extends CommandName>(
  name: Name,
  input: InputOf<Name> | undefined,
  { keep = false } = {},
): Preview<OutputOf<Name>> {
  const [refusals, setRefusals] = useState(0);
  const query = useQuery(name, input, { keep, once: true, round: `${refusals} ${usePerson()}` });
  return { ...query, askAgain: () => setRefusals((count) => count + 1) };
}
