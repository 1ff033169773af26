/** A piece of the model, and the way to replace it. Undefined leaves it out of the model. */
export interface Part<Value> {
  value: Value;
  set: (next: Value | undefined) => void;
}

/** One key of an object that may itself be absent. */
export function at<Whole extends object, Key extends keyof Whole & string>(
  part: { value: Whole | undefined; set: (next: NoInfer<Whole>) => void },
  key: Key,
): Part<Whole[Key] | undefined> {
  const entries = Object.entries(part.value ?? {});
  return {
    value: entries.find(([name]) => name === key)?.[1] as Whole[Key] | undefined,
    set: (next) =>
      part.set(
        (next === undefined
          ? Object.fromEntries(entries.filter(([name]) => name !== key))
          : { ...part.value, [key]: next }) as Whole,
      ),
  };
}

/** Each item of a list. Setting one to undefined takes it out. */
export function itemsOf<Item>({ value = [], set }: { value?: Item[]; set: (next: Item[]) => void }): Part<Item>[] {
  return value.map((item, place) => ({
    value: item,
    set: (next) => set(next === undefined ? value.toSpliced(place, 1) : value.with(place, next)),
  }));
}

/** Each value of a record, under its name. */
export function entriesOf<Value>(part: Part<Record<string, Value> | undefined>): [name: string, Part<Value>][] {
  return Object.entries(part.value ?? {}).map(([name, value]) => [name, { value, set: at(part, name).set }]);
}

/** A model may write a list of one name as that name. */
export const listOf = (names: string | readonly string[] | undefined): string[] => [names ?? []].flat();
