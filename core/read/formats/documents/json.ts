import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { quoted } from '../../../base/problem.ts';
import { damaged } from '../../rows/damaged.ts';
import type { Member } from '../members.ts';
import type { ReadRequest } from '../../rows/raw-table.ts';
import { afterByteOrderMark, textBlocks } from '../text-blocks.ts';
import type { TreeListener } from './tree.ts';

/** The name of an object that no key names. */
const RECORD = 'record';
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN|-?Infinity/y;
const BACKSLASH = 92;

/** The place after the string that starts at `start`; -1 if it never ends. */
export function afterString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end + 1;
  }
  return -1;
}

type Expected = 'a value' | 'a value or ]' | 'a key' | 'a key or }' | 'a colon' | 'a comma';

/**
 * JSON and JSON Lines, a block of lines at a time. `JSON.parse` would round long numbers, know no lines, let a
 * repeated key hide the first, and need the whole file as one string.
 */
class JsonParser {
  readonly #listener: TreeListener;
  readonly #file: string;
  /** For each open array, the name that its items take; undefined for each open object. */
  readonly #open: (string | undefined)[] = [];
  #expected: Expected = 'a value';
  #key = RECORD;
  #line = 1;
  #lineStart = 0;
  /** The length of the outermost value so far. JSON Lines has one of those a line. */
  #documentLength = 0;

  constructor(listener: TreeListener, file: string) {
    this.#listener = listener;
    this.#file = file;
  }

  write(text: string): void {
    this.#lineStart = 0;
    for (let at = 0; at < text.length;) {
      const mark = text[at];
      if (mark === ' ' || mark === '\t') at++;
      else if (mark === '\n' || mark === '\r') {
        at += mark === '\r' && text[at + 1] === '\n' ? 2 : 1;
        this.#lineStart = at;
        if (++this.#line > LIMITS.documentBytes) pastLimit('rows', this.#file);
      } else at = this.#token(text, at);
    }
    this.#documentLength = this.#open.length === 0 ? 0 : this.#documentLength + text.length;
    if (this.#documentLength > LIMITS.documentBytes) pastLimit('documentBytes', this.#file);
  }

  end(): void {
    if (this.#open.length > 0)
      damaged('JSON file', this.#file, 'it ends before its brackets are closed', this.#line - 1);
  }

  #token(text: string, at: number): number {
    const mark = text[at];
    const expected = this.#expected;
    const inArray = this.#open[this.#open.length - 1] !== undefined;
    if (expected === 'a colon') this.#expected = mark === ':' ? 'a value' : this.#refuse(text, at);
    else if (mark === (inArray ? ']' : '}') && expected !== 'a value' && expected !== 'a key') {
      const list = this.#open.pop();
      if (list === undefined) this.#listener.close();
      else this.#listener.list?.(list, false);
      this.#endValue();
    } else if (expected === 'a comma')
      this.#expected = mark !== ',' ? this.#refuse(text, at) : inArray ? 'a value' : 'a key';
    else if (mark === '"') return this.#string(text, at);
    else if (expected === 'a key' || expected === 'a key or }') this.#refuse(text, at);
    else if (mark === '{' || mark === '[') {
      if (this.#open.length === LIMITS.nesting) pastLimit('nesting', this.#file, this.#line);
      if (mark === '{') this.#listener.open(this.#key, this.#line, at - this.#lineStart, inArray);
      else this.#listener.list?.(this.#key, true);
      this.#open.push(mark === '[' ? this.#key : undefined);
      this.#expected = mark === '[' ? 'a value or ]' : 'a key or }';
    } else return this.#scalar(text, at);
    return at + 1;
  }

  #string(text: string, at: number): number {
    const end = afterString(text, at);
    let value = text.slice(at + 1, end - 1);
    try {
      if (end < 0 || /[\\\r\n]/.test(value)) value = JSON.parse(text.slice(at, Math.max(end, at + 1))) as string;
    } catch {
      damaged('JSON file', this.#file, 'a string is not closed, or has a wrong escape', this.#line);
    }
    if (this.#expected === 'a key' || this.#expected === 'a key or }') {
      if (value.length > LIMITS.cellBytes) pastLimit('cellBytes', this.#file, this.#line);
      this.#key = value;
      this.#expected = 'a colon';
    } else this.#value(value, false, text, at);
    return end;
  }

  #scalar(text: string, at: number): number {
    SCALAR.lastIndex = at;
    if (!SCALAR.test(text)) this.#refuse(text, at);
    const value = text.slice(at, SCALAR.lastIndex);
    this.#value(value === 'null' ? '' : value, text[at] <= '9', text, at);
    return at + value.length;
  }

  #value(value: string, isNumber: boolean, text: string, at: number): void {
    if (this.#open.length === 0) this.#refuse(text, at, 'a record');
    this.#listener.value(this.#key, value, isNumber);
    this.#endValue();
  }

  #endValue(): void {
    this.#expected = this.#open.length === 0 ? 'a value' : 'a comma';
    this.#key = this.#open[this.#open.length - 1] ?? RECORD;
  }

  #refuse(text: string, at: number, expected: string = this.#expected): never {
    const found = quoted(text.slice(at, at + 20).split(/[\r\n]/)[0]);
    damaged('JSON file', this.#file, `${found} stands where ${expected} should`, this.#line);
  }
}

export async function parseJson(member: Member, request: ReadRequest, listener: TreeListener): Promise<void> {
  const parser = new JsonParser(listener, member.file);
  let isFirst = true;
  for await (const block of textBlocks(member.bytes(), request.encoding, member.file, 'documentBytes')) {
    if (!isFirst && request.glance) return;
    parser.write(block.toString('utf8', isFirst ? afterByteOrderMark(block) : 0));
    isFirst = false;
  }
  parser.end();
}
