import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';

export interface Segment {
  /** The id, then the elements, so that `elements[2]` of an IT1 is IT102. A composite keeps its first part. */
  elements: string[];
  /** Its place in the file, from 1. With a segment on each line, this is its line. */
  number: number;
  text: string;
}

const ISA_ELEMENTS = 16;
const ISA_LENGTH = 106;
/** The elements that are a composite unit of measure. */
const UNIT_ELEMENTS = new Map([
  ['QTY', 3],
  ['MEA', 4],
]);

/** ISA's last element is the component separator, and the character after that ends every segment. */
function marksAt(text: string, start: number): { element: string; component: string; end: string } | undefined {
  const element = text[start + 3];
  const isa = text.slice(start, start + 2 * ISA_LENGTH);
  const before = isa.split(element, ISA_ELEMENTS).join(element).length + 1;
  const [component, end] = isa.slice(before, before + 2);
  return end === undefined || /[\w ]/.test(end) || end === element ? undefined : { element, component, end };
}

/** Some networks break a file into lines of 80 characters, wherever that falls. */
const unwrapped = (text: string): string => (/^ISA.{0,90}[\r\n]/.test(text) ? text.replace(/[\r\n]/g, '') : text);

export function* segmentsOf(whole: string, file: string): Generator<Segment> {
  const text = unwrapped(whole.trimStart());
  // An old transfer may leave the end-of-file character behind.
  const visible = /[^\s\cZ]/g;
  let marks: ReturnType<typeof marksAt>;
  for (let number = 1; visible.test(text); number++) {
    const start = visible.lastIndex - 1;
    if (!marks || (text.startsWith('ISA', start) && /\W/.test(text[start + 3] ?? ''))) marks = marksAt(text, start);
    if (!marks) damaged('X12 file', file, 'its ISA segment is not whole', number);
    const { element, component, end } = marks;
    const found = text.indexOf(end, start);
    const stop = found < 0 ? text.length : found;
    if (stop - start > LIMITS.cellBytes) pastLimit('cellBytes', file, number);
    visible.lastIndex = stop + 1;
    const written = text.slice(start, stop);
    const elements = written.split(element).map((value) => value.trim());
    if (!/^[A-Z][A-Z\d]{1,2}$/.test(elements[0]))
      damaged('X12 file', file, `${quoted(written)} is not a segment`, number);
    const unitAt = UNIT_ELEMENTS.get(elements[0]);
    if (unitAt && elements[unitAt]) elements[unitAt] = elements[unitAt].split(component)[0];
    yield { elements, number, text: `${written}${end}`.trimEnd() };
  }
}

/** From the outermost in: what opens it, what closes it, where its control number is, and what it counts. */
const ENVELOPES = [
  { opener: 'ISA', closer: 'IEA', control: 13, counts: 'groups' },
  { opener: 'GS', closer: 'GE', control: 6, counts: 'transaction sets' },
  { opener: 'ST', closer: 'SE', control: 2, counts: 'segments' },
];
const IN_SET = ENVELOPES.length;
const DEPTH_BEFORE = new Map([
  ...ENVELOPES.flatMap(({ opener, closer }, depth): [string, number][] => [
    [opener, depth],
    [closer, depth + 1],
  ]),
  ['TA1', 1],
]);

const unpadded = (control = ''): string => control.replace(/^0+/, '');

/** The segments from each ST to its SE. Envelopes that are not closed, or whose counts are wrong, are refused. */
export function* setSegments(segments: Iterable<Segment>, file: string): Generator<Segment> {
  const open: { control: string; count: number }[] = [];
  for (const segment of segments) {
    const { elements, number } = segment;
    const [id] = elements;
    const depth = DEPTH_BEFORE.get(id) ?? IN_SET;
    if (depth !== open.length) {
      const missing = depth < open.length ? ENVELOPES[open.length - 1].closer : ENVELOPES[open.length].opener;
      damaged('X12 file', file, `there is no ${missing} before this ${id}`, number);
    }
    const isOpener = id === ENVELOPES[depth]?.opener;
    if (depth === IN_SET || (isOpener && depth > 0)) open[depth - 1].count++;
    if (isOpener) open.push({ control: elements[ENVELOPES[depth].control], count: Number(id === 'ST') });
    if (open.length === IN_SET) yield segment;
    if (id !== ENVELOPES[depth - 1]?.closer) continue;
    const [{ control, count }] = open.splice(-1);
    if (Number(elements[1]) !== count) {
      const why = `${id} counts ${quoted(elements[1] ?? '')} ${ENVELOPES[depth - 1].counts}, and there are ${count}`;
      damaged('X12 file', file, why, number);
    }
    if (unpadded(elements[2]) !== unpadded(control))
      damaged('X12 file', file, `${id} has another control number than its ${ENVELOPES[depth - 1].opener}`, number);
  }
  if (open.length > 0) damaged('X12 file', file, `it ends with no ${ENVELOPES[open.length - 1].closer}`);
}
