import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { call } from '../../parts/call.ts';
import { Input } from '../../parts/inputs.tsx';
import { attempt, toast } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';

interface Props extends Pick<ComponentProps<'input'>, 'ref' | 'aria-label' | 'placeholder'> {
  node: string;
  /** Given a stored node, or nothing when the box is emptied. */
  onChange(node: string | undefined): void;
}

/** Suggests stored nodes as the user types. Enter, or leaving the box, takes the first that fits. */
export function NodePicker({ node, onChange, ...rest }: Props): ReactNode {
  const list = useId();
  const [typed, setTyped] = useState<string>();
  const { data: suggestions = [] } = useQuery('prices.nodes', { search: typed ?? '' }, { keep: true });

  async function take(search: string | undefined): Promise<void> {
    if (search === undefined) return;
    const isEmptied = search.trim() === '';
    const [found] = isEmptied ? [] : await call('prices.nodes', { search, count: 1 });
    setTyped(undefined);
    if (found || isEmptied) onChange(found);
    else toast(`No stored node has "${search}" in its name.`, { tone: 'info' });
  }

  return (
    <>
      <Input
        {...rest}
        className="node-picker"
        list={list}
        maxLength={200}
        value={typed ?? node}
        onChange={setTyped}
        // Choosing a suggestion is the one input that has no type.
        onInput={({ nativeEvent, currentTarget }) => nativeEvent.inputType || attempt(() => take(currentTarget.value))}
        onFocus={({ target }) => target.select()}
        onBlur={() => attempt(() => take(typed))}
        onKeyDown={({ key }) => key === 'Enter' && attempt(() => take(typed))}
      />
      <datalist id={list}>
        {suggestions.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
