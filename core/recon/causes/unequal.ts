import { indexesWhere } from '../../base/tables/arrays.ts';
import { bySide, hasStatus, soleRows, type Section } from '../breaks/exceptions.ts';
import { codedFields } from '../breaks/outline.ts';
import { codeProbe, shifts, timeReader, type Probe } from './probes.ts';
import type { Suspicion, Suspicions } from './suspicion.ts';

/** Pairs that broke on a code, a date or an hour. */
export function findUnequal(section: Section, found: Suspicions): void {
  const { shape, exceptions } = section;
  const compared = shape.compare.filter(({ how }) => how === 'equal');
  if (compared.length === 0) return;
  const rows = bySide((side) => soleRows(exceptions[side], exceptions.count));
  for (const [index, { name, master, matcher }] of compared.entries()) {
    const place = shape.key.length + index;
    const field = { ...codedFields(shape)[place], master, matcher };
    const type = shape.master.fields.find((one) => one.name === master)?.type;
    let probes: Probe[] = [];
    if (type === 'code' || type === 'text') probes = [codeProbe(section, field, place)];
    if (type === 'date' || type === 'hour')
      probes = shifts([field], type === 'date' ? 'day' : 'hour', timeReader(section, field));
    const broke = hasStatus(exceptions, `${name}_break`);
    const isPair = (one: number): boolean => broke(one) && rows.master[one] >= 0 && rows.matcher[one] >= 0;
    const suspected = [...indexesWhere(exceptions.count, isPair)].flatMap((one): [Suspicion, number][] => {
      const suspicion = probes.map((probe) => probe.judge(rows.master[one], rows.matcher[one])).find(Boolean);
      return suspicion ? [[suspicion, one]] : [];
    });
    for (const alike of Map.groupBy(suspected, ([{ evidence }]) => evidence).values()) {
      // A mapping would hide a wrong side or hub, so one pair alone is too little to suggest it.
      if (alike.length === 1 && alike[0][0].cause === 'alias') continue;
      for (const [suspicion, one] of alike) found.add(suspicion, one);
    }
  }
}
