import { counted, quoted } from '../../base/problem.ts';
import { SIDES, varies, type SeenColumn, type Sides } from './columns.ts';
import type { Forgiven, Link } from './links.ts';
import { totalsThatAgree } from './roles.ts';
import type { Relation } from './theories.ts';

/** Something that the files suggest, and that only the user can say. */
export interface Question {
  text: string;
  options: { value: string; label: string }[];
  /** The option that the model follows. */
  answer: string;
  /** Nobody has answered, and the files are no safe guide. */
  isOpen: boolean;
  forgiven?: Forgiven;
}

export interface Answers {
  /** By the question's text, so that an answer never passes to another question. */
  given: ReadonlyMap<string, string>;
  /** What stands until then: plain equality, or the reading that most rows show. */
  otherwise: 'plain' | 'best';
}

const MOST_CODES_NAMED = 6;

export function allowanceOf({ factor, unsigned, tolerance, days, codes }: Relation): string {
  if (codes) {
    const named = codes.slice(0, MOST_CODES_NAMED).map(([theirs, ours]) => `${quoted(theirs)} is our ${quoted(ours)}`);
    const rest = codes.length - named.length;
    return `their ${named.join(', ')}${rest > 0 ? `, and so on for ${counted(rest, 'more code')}` : ''}`;
  }
  if (factor) return factor === '-1' ? 'their sign is the opposite of ours' : `theirs × ${factor} is ours`;
  if (unsigned) return 'signs do not count';
  if (!days) return tolerance ? `a gap of up to ${tolerance} is rounding` : '';
  const [least, most] = days.split('..').map(Number);
  if (least !== most) return `their date may be ${least} to ${most} days after ours`;
  return `their date is ${counted(Math.abs(least), 'day')} ${least > 0 ? 'after' : 'before'} ours`;
}

const YES_OR_NO = [
  { value: 'yes', label: 'Yes, allow for it' },
  { value: 'no', label: 'No, these are exceptions' },
];

const OR_UNRELATED = [...YES_OR_NO, { value: 'unrelated', label: 'These columns are unrelated' }];

/** Asks about each looser reading, and gives the links as the answers leave them. */
export function askAboutReadings(
  found: readonly Link[],
  { given, otherwise }: Answers,
): { links: Link[]; isSum: boolean; questions: Question[] } {
  const questions: Question[] = [];
  function ask(text: string, options: Question['options'], forgiven: Forgiven): string {
    const said = options.find(({ value }) => value === given.get(text))?.value;
    const answer = said ?? (otherwise === 'best' && forgiven.isUsual ? 'yes' : 'no');
    questions.push({ text, options, answer, isOpen: said === undefined, forgiven });
    return answer;
  }
  const links = found.flatMap((link) => {
    const { ours, theirs, looser } = link;
    if (!looser) return link;
    const text = `Our ${quoted(ours.header)} and their ${quoted(theirs.header)} differ. Is it right that ${allowanceOf(looser.relation)}?`;
    const answer = ask(text, found.length > 1 ? OR_UNRELATED : YES_OR_NO, looser.forgiven);
    if (answer === 'unrelated') return [];
    return answer === 'yes' ? { ...link, ...looser.relation, agreement: looser.agreement } : link;
  });
  const totals = totalsThatAgree(links);
  const text = 'One file splits what the other has whole. Is it right to add rows up, and compare only their totals?';
  return { links, isSum: totals !== undefined && ask(text, YES_OR_NO, totals) === 'yes', questions };
}

const PARTY_QUESTION = 'Which column names the counterparty?';
const NO_PARTY = { value: 'none', label: 'None: all rows are with one firm' };

/** Breaks are packaged by counterparty, so a wrong answer sends one firm another's prices. */
export function askAboutParty(
  links: readonly Link[],
  leftOut: Sides<readonly SeenColumn[]>,
  { given }: Answers,
): { party: SeenColumn | undefined; questions: Question[] } {
  const candidates = [
    ...links.map(({ ours, theirs }) => ({ side: 'ours', column: ours, meanings: [ours.meaning, theirs.meaning] })),
    ...SIDES.flatMap((side) => leftOut[side].map((column) => ({ side, column, meanings: [column.meaning] }))),
  ]
    .filter(({ column: { type, values } }) => type === 'code' && values.some(Boolean))
    .map((one) => ({
      ...one,
      value: `${one.side}:${one.column.header}`,
      label: `${one.side === 'ours' ? 'Our' : 'Their'} ${quoted(one.column.header)}`,
    }));
  if (candidates.length === 0) return { party: undefined, questions: [] };
  // The one name in their party column is ours.
  const named = candidates
    .filter(({ side, column, meanings }) => meanings.includes('counterparty') && (side === 'ours' || varies(column)))
    .sort((a, b) => Number(varies(b.column)) - Number(varies(a.column)));
  const options = [...candidates.map(({ value, label }) => ({ value, label })), NO_PARTY];
  const said = options.find(({ value }) => value === given.get(PARTY_QUESTION))?.value;
  const answer = said ?? named.at(0)?.value ?? NO_PARTY.value;
  const isInDoubt = named.length === 0 && candidates.some((one) => !one.meanings.some(Boolean) && varies(one.column));
  return {
    party: candidates.find(({ value }) => value === answer)?.column,
    questions: [{ text: PARTY_QUESTION, options, answer, isOpen: said === undefined && isInDoubt }],
  };
}

const ROWS_IN_A_WARNING = 3;

/** A question and the answer that was taken, for where nobody can be asked. */
export function asWarning({ text, options, answer, forgiven }: Question): string {
  const taken = `The model says: ${options.find(({ value }) => value === answer)?.label}.`;
  if (!forgiven) {
    const others = options.filter(({ value }) => value !== answer && value !== NO_PARTY.value);
    const choices = others.length > 0 ? ` It could be: ${others.map(({ label }) => label).join(', ')}.` : '';
    return `${text} ${taken}${choices}`;
  }
  const rows = forgiven.rows
    .slice(0, ROWS_IN_A_WARNING)
    .map((row) => SIDES.map((side) => `${quoted(row[side].text)} (line ${row[side].line})`).join(' against '));
  return `${text} ${taken} Yes forgives ${forgiven.count} of ${counted(forgiven.of, 'row')} tried, such as ${rows.join('; ')}.`;
}
