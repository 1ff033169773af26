import { afterString } from './json.ts';
import { citedRecords } from './rows.ts';
import type { ElementSet, Tree } from './tree.ts';
import { nextTag } from './xml.ts';

const LONGEST_EXCERPT = 2 ** 14;

function afterElement(xml: string): number {
  const tag = /(?:[^>"']|"[^"]*"|'[^']*')*>/y;
  for (let depth = 0, at = 0; at >= 0; at = nextTag(xml, tag.lastIndex)) {
    tag.lastIndex = at;
    if (!tag.test(xml)) break;
    depth += xml[at + 1] === '/' ? -1 : Number(xml[tag.lastIndex - 2] !== '/');
    if (depth === 0) return tag.lastIndex;
  }
  return xml.length;
}

function afterObject(json: string): number {
  for (let depth = 0, at = 0; at >= 0 && at < json.length; at = json[at] === '"' ? afterString(json, at) : at + 1) {
    depth += Number(json[at] === '{') - Number(json[at] === '}');
    if (depth === 0) return at + 1;
  }
  return json.length;
}

/** The element or object that is cited as `line`, as it is written. A very long one is cut. */
export function excerptOf({ text }: Tree, shapes: readonly ElementSet[], line: number): string {
  const place = citedRecords(shapes).find(([cited]) => cited === line)?.[1];
  if (!place) return '';
  const lineEnd = text.includes('\n') ? '\n' : '\r';
  let start = 0;
  for (let passed = 1; passed < place.line; passed++) start = text.indexOf(lineEnd, start) + 1;
  const rest = text.slice(start + place.column, start + place.column + LONGEST_EXCERPT);
  return rest.slice(0, rest.startsWith('<') ? afterElement(rest) : afterObject(rest));
}
