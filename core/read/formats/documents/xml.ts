import { XMLParser, XMLValidator, type MatcherView } from 'fast-xml-parser';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { messageOf, refuse, Refusal } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Member } from '../members.ts';
import type { ReadRequest } from '../../rows/raw-table.ts';
import { wholeText, xmlEncoding } from '../text-blocks.ts';
import type { TreeListener } from './tree.ts';

const GLANCE_LENGTH = 2 ** 20;
/** An escaped cell is longer than its text. */
const LONGEST_RUN = 6 * LIMITS.cellBytes;
const NOT_TAGS = [
  ['<!--', '-->'],
  ['<![CDATA[', ']]>'],
  ['<?', '?>'],
];

/** Where the next tag or declaration starts, from `from` on; -1 if there is none. */
export function nextTag(xml: string, from: number): number {
  for (let at = xml.indexOf('<', from); ;) {
    const mark = xml[at + 1];
    const end =
      at >= 0 && (mark === '!' || mark === '?')
        ? NOT_TAGS.find(([start]) => xml.startsWith(start, at))?.[1]
        : undefined;
    if (end === undefined) return at;
    const after = xml.indexOf(end, at + 2);
    at = after < 0 ? -1 : xml.indexOf('<', after);
  }
}

/** Finds each start tag's line in turn, because the parser gives positions only for a tree that is kept whole. */
class TagCursor {
  line = 1;
  column = 0;
  readonly #xml: string;
  readonly #lineEnd: string;
  #at = -1;
  #lineStart = 0;
  #nextLineEnd: number;

  constructor(xml: string) {
    this.#xml = xml;
    this.#lineEnd = xml.includes('\n') ? '\n' : '\r';
    this.#nextLineEnd = xml.indexOf(this.#lineEnd);
  }

  advance(): void {
    do this.#at = nextTag(this.#xml, this.#at + 1);
    while (this.#at >= 0 && this.#xml[this.#at + 1] === '/');
    while (this.#nextLineEnd >= 0 && this.#nextLineEnd < this.#at) {
      this.line++;
      this.#lineStart = this.#nextLineEnd + 1;
      this.#nextLineEnd = this.#xml.indexOf(this.#lineEnd, this.#lineStart);
    }
    this.column = this.#at - this.#lineStart;
  }
}

/** Refuses what the parser must never be given: entities of the file's own making, and text without end. */
function screen(xml: string, file: string): void {
  for (let from = 0, at = 0; at >= 0; from = at + 1) {
    at = nextTag(xml, from);
    if ((at < 0 ? xml.length : at) - from > LONGEST_RUN) pastLimit('cellBytes', file);
    if (at < 0 || xml[at + 1] !== '!') continue;
    if (!/^<!(?:DOCTYPE|ENTITY)/i.test(xml.slice(at, at + 9))) damaged('XML file', file, 'a tag starts with "<!"');
    refuse({
      code: 'import.doctype',
      file,
      cause: 'This XML file has a DOCTYPE, which can make a value say something other than what is written.',
      remedy: 'Remove the <!DOCTYPE ...> declaration.',
    });
  }
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
/** Keeps an attribute called `__proto__` an ordinary key. */
const ATTRIBUTE = '@';
const NOT_DATA = /^@(?:xmlns(?::|$)|xsi:|xml:)/;

/** Tells the listener of an element once it is plain whether it is a value or holds others. */
class Elements {
  readonly #listener: TreeListener;
  #depth = 0;
  /** The innermost element, while it has shown neither attribute nor child. */
  #waiting: string | undefined;
  #line = 0;
  #column = 0;
  #text = '';
  #isLeaf = false;

  constructor(listener: TreeListener) {
    this.#listener = listener;
  }

  open(name: string, attributes: Record<string, string> | undefined, depth: number, cursor: TagCursor): void {
    this.closeTo(depth - 1);
    this.#announce();
    this.#depth = depth;
    this.#waiting = name;
    this.#line = cursor.line;
    this.#column = cursor.column;
    this.#text = '';
    this.#isLeaf = true;
    if (depth === 1) this.#announce();
    for (const key in attributes) {
      if (NOT_DATA.test(key)) continue;
      this.#announce();
      this.#listener.value(localName(key.slice(ATTRIBUTE.length)), attributes[key]);
    }
  }

  addText(text: string, depth: number): void {
    if (this.#isLeaf && depth === this.#depth) this.#text += text;
  }

  closeTo(depth: number): void {
    for (; this.#depth > depth; this.#depth--) {
      const text = this.#isLeaf ? this.#text.trim() : '';
      if (this.#waiting !== undefined || text !== '') this.#listener.value(this.#waiting, text);
      if (this.#waiting === undefined) this.#listener.close();
      this.#waiting = undefined;
      this.#isLeaf = false;
    }
  }

  #announce(): void {
    if (this.#waiting !== undefined) this.#listener.open(this.#waiting, this.#line, this.#column);
    this.#waiting = undefined;
  }
}

/** The parser's hooks hand over each tag and text and keep none, so no tree of objects is ever built. */
function walk(xml: string, file: string, listener: TreeListener): void {
  const cursor = new TagCursor(xml);
  const elements = new Elements(listener);
  let roots = 0;
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: ATTRIBUTE,
    ignoreDeclaration: true,
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    // The only way to have `&#233;` decoded.
    htmlEntities: true,
    processEntities: { maxTotalExpansions: Infinity, maxExpandedLength: Infinity },
    maxNestedTags: LIMITS.nesting + 1,
    onDangerousProperty: (name) => name,
    jPath: false,
    updateTag(name, path, attributes) {
      const depth = (path as MatcherView).getDepth();
      cursor.advance();
      if (depth > LIMITS.nesting) pastLimit('nesting', file, cursor.line);
      if (depth === 1 && ++roots > 1) damaged('XML file', file, 'it has a second root element', cursor.line);
      elements.open(localName(name), attributes, depth, cursor);
      return false;
    },
    tagValueProcessor(_name, text, path) {
      elements.addText(text, (path as MatcherView).getDepth());
      return '';
    },
  });
  try {
    parser.parse(xml);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    damaged('XML file', file, messageOf(error), cursor.line);
  }
  elements.closeTo(0);
}

function validate(xml: string, file: string): void {
  const body = xml.trimStart();
  const verdict = XMLValidator.validate(body);
  if (verdict === true) return;
  const { msg, line } = verdict.err;
  if (/^Invalid '\[|^Unclosed tag/.test(msg)) damaged('XML file', file, 'it ends before its elements are closed');
  damaged('XML file', file, msg, line + xml.slice(0, xml.length - body.length).split('\n').length - 1);
}

export async function parseXml(member: Member, request: ReadRequest, listener: TreeListener): Promise<void> {
  const whole = await wholeText(member.bytes(), xmlEncoding(member.head, request.encoding), member.file);
  const isCut = request.glance === true && whole.length > GLANCE_LENGTH;
  const xml = isCut
    ? whole.slice(
        0,
        Math.max(0, nextTag(whole, whole.lastIndexOf('</', GLANCE_LENGTH)), whole.lastIndexOf('/>', GLANCE_LENGTH) + 2),
      )
    : whole;
  screen(xml, member.file);
  // Walked first, because the validator has no limit on depth.
  walk(xml, member.file, listener);
  if (!isCut) validate(xml, member.file);
}
