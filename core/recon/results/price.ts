import type { RowPair } from './fields.ts';
import { valueOf, type Opened } from './opened.ts';
import { SIDES, type FieldPair } from './pairs.ts';
import type { FieldType } from '../../base/tables/column.ts';

/** What is needed to look up the price that the market published for a row. */
export interface PriceQuestion {
  node: string;
  day: string;
  hour: number;
  sides: { name: string; price: string }[];
}

/** A model does not say which fields are the place and the price, so they are known by their types and names. */
export function priceQuestion(opened: Opened, rows: RowPair): PriceQuestion | undefined {
  const own = rows.master >= 0 ? 'master' : 'matcher';
  const fieldOf = (pair?: FieldPair) => opened.sources[own].fields.get(pair?.[own] ?? '');
  const find = (types: FieldType[], words = /./): FieldPair | undefined =>
    opened.pairs.find((pair) => types.some((type) => fieldOf(pair)?.type === type) && words.test(pair.name));
  const textOf = (field?: string): string => valueOf(opened, own, field, rows[own]);
  const hourField = fieldOf(find(['hour']));
  const [hour, day] = [textOf(hourField?.name), textOf(hourField?.of)];
  const node = textOf(find(['code', 'text'], /point|node|location|hub|zone/i)?.[own]);
  if (hour === '' || day === '' || node === '') return undefined;
  const price = find(['decimal'], /price|lmp/i);
  const sides = SIDES.map((side) => ({
    name: opened.sources[side].name,
    price: valueOf(opened, side, price?.[side], rows[side]),
  }));
  return { node, day, hour: Number(hour), sides: sides.filter((side) => side.price !== '') };
}
