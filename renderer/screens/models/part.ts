/** A piece of the model, and the way to replace it. Undefined leaves it out of the model. */
export interface Part<Value> {
  value: Value;
  set: (next: Value | undefined) => void;
  /** Where it is, as a refusal of the model spells it: `matchers[0].compare[1]`. */
  path?: string;
}

/** One key of an object that may itself be absent. */
export function at<Whole extends object, Key extends keyof Whole & string>(
  part: { value: Whole | undefined; set: (next: NoInfer<Whole>) => void; path?: string },
  key: Key,
): Part<Whole[Key] | undefined> {
  const entries = Object.entries(part.value ?? {});
  return {
    path: part.path === undefined ? undefined : `${part.path}${part.path && '.'}${key}`,
    value: entries.find(([name]) => name === key)?.[1] as Whole[Key] | undefined,
    set: (next) =>
      part.set(
        (next === undefined
          ? Object.fromEntries(entries.filter(([name]) => name !== key))
          : { ...part.value, [key]: next }) as Whole,
      ),
  };
}

/** A text that stays in the model when its box is emptied. */
export const needed = <Value>(part: Part<Value | string | undefined>): Part<Value | string | undefined> => ({
  ...part,
  set: (next) => part.set(next ?? ''),
});

/** Each item of a list. Setting one to undefined takes it out. */
export function itemsOf<Item>(list: { value?: Item[]; set: (next: Item[]) => void; path?: string }): Part<Item>[] {
  const { value = [], set, path } = list;
  return value.map((item, place) => ({
    path: path && `${path}[${place}]`,
    value: item,
    set: (next) => set(next === undefined ? value.toSpliced(place, 1) : value.with(place, next)),
  }));
}

/** Each value of a record, under its name. */
export function entriesOf<Value>(part: Part<Record<string, Value> | undefined>): [name: string, Part<Value>][] {
  return Object.entries(part.value ?? {}).map(([name, value]) => [name, { ...at(part, name), value }]);
}

/** A model may write a list of one name as that name. */
export const listOf = (names: string | readonly string[] | undefined): string[] => [names ?? []].flat();
