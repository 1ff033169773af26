import { oncePer } from '../../../base/once.ts';
import { cellText, type Column } from '../../../base/tables/column.ts';
import { textColumn } from '../../../base/tables/text-builder.ts';
import { codeMapping } from '../../../base/values/text.ts';
import type { Breaks } from '../../breaks/breaks.ts';
import { FLAGS, rowSpan, type Section } from '../../breaks/exceptions.ts';
import { targetsIn } from '../../breaks/standing.ts';
import type { Worklist } from '../../queue/worklist.ts';

/** A text for each break: `rows` picks one of `data`, or -1 for none. */
export interface Words {
  data: Column;
  rows: Int32Array;
}

function wordsOf(count: number, textOf: (one: number) => string): Words {
  const places = new Map<string, number>();
  const rows = new Int32Array(count).map((_, one) => {
    const text = textOf(one);
    if (text === '') return -1;
    if (!places.has(text)) places.set(text, places.size);
    return places.get(text) ?? -1;
  });
  return { data: textColumn([...places.keys()]), rows };
}

/** Each break's notes, newest first. Breaks with the same notes share one text, so a note on a million is held once. */
export function noteWords({ breaks, annotations }: Worklist): Words {
  const texts = Array.from({ length: breaks.count }, () => '');
  for (const annotation of annotations.filter(({ action }) => action === 'break.note')) {
    const extended = new Map([['', annotation.text ?? '']]);
    for (const one of targetsIn(breaks, annotation).filter((target) => target >= 0)) {
      const text = extended.get(texts[one]) ?? `${annotation.text} · ${texts[one]}`;
      extended.set(texts[one], text);
      texts[one] = text;
    }
  }
  return wordsOf(breaks.count, (one) => texts[one]);
}

/** Gives the spellings that the model's mappings turn into an exception's key. */
function spellingsIn({ shape, exceptions }: Section): (exception: number) => string[] {
  const mapped = (['master', 'matcher'] as const).flatMap((side) =>
    shape[side].fields.flatMap(({ name, mapping }) => {
      const key = shape.key.find((field) => field[side] === name);
      return key && mapping ? [{ key, spellings: Map.groupBy(codeMapping(mapping), ([, to]) => to) }] : [];
    }),
  );
  return (exception) => {
    const [start, end] = rowSpan(exceptions.master, exception);
    const side = start < end ? 'master' : 'matcher';
    const [row] = rowSpan(exceptions[side], exception);
    return mapped.flatMap(({ key, spellings }) => {
      const column = exceptions[side].table.columns.get(key[side] ?? '');
      return (column && spellings.get(cellText(column, row))?.map(([from]) => from)) ?? [];
    });
  };
}

/** A break that a new mapping cleared holds the mapped code, but people remember it by the spelling that broke. */
export const spellingWords = oncePer(({ count, sections, section, lead, flags }: Breaks): Words => {
  const readers = sections.map(spellingsIn);
  return wordsOf(count, (one) =>
    flags[one] & FLAGS.cleared ? [...new Set(readers[section[one]](lead[one]))].join(', ') : '',
  );
});
