const LEGAL_FORM = /^(?:THE|LLC|LLP|LP|INC|INCORPORATED|CORP|CORPORATION|CO|COMPANY|LTD|LIMITED|PLC|GMBH|AG|SA|BV)$/;
/** In a shorter name, one letter makes another firm. */
const LETTERS_FOR_A_SLIP = 5;

const wordsOf = (name: string): string[] =>
  (
    name
      .toUpperCase()
      .replaceAll('.', '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).filter((word) => !LEGAL_FORM.test(word));

/** One letter added, dropped or changed. A digit or a last letter more often tells sister firms apart. */
function isSlip(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  const isRestAlike = [at, at + 1].some((from) => short.slice(from) === long.slice(at + 1));
  return isRestAlike && long.length >= LETTERS_FOR_A_SLIP && at < long.length - 1 && !/\d/.test(long[at]);
}

/** Whether two names differ only by marks, a legal form, further words at the end of one, or a slip of the hand. */
export function mayBeOneFirm(one: string, other: string): boolean {
  const [short, long] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  if (short.length === 0) return false;
  return (
    short.every((word, place) => word === long[place]) ||
    short.join('') === long.join('') ||
    isSlip(short.join(''), long.join(''))
  );
}
