/** Works something out once for each owner, and keeps it as long as the owner lives. */
export function oncePer<Owner extends object, T>(make: (owner: Owner) => T): (owner: Owner) => T {
  const made = new WeakMap<Owner, T>();
  return (owner) => {
    const value = made.get(owner) ?? make(owner);
    made.set(owner, value);
    return value;
  };
}

const RECENT = 512;

/** Works a number out once for each day. A million rows have a few hundred days, which an array finds faster than a Map. */
export function oncePerDay(work: (day: number) => number): (day: number) => number {
  const answers = new Map<number, number>();
  const recent = new Float64Array(2 * RECENT).fill(NaN);
  return (day) => {
    const at = 2 * (day & (RECENT - 1));
    if (recent[at] === day) return recent[at + 1];
    const answer = answers.get(day) ?? work(day);
    answers.set(day, answer);
    [recent[at], recent[at + 1]] = [day, answer];
    return answer;
  };
}
