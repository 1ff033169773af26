import type { Attributes } from '../xlsx/parts.ts';

const LONGEST_STYLE = 2000;
const STYLE_SHEET = /<style\b([^>]{0,500})>(.*?)(?:<\/style|$)/gis;
const COMMENT = /\/\*.*?(?:\*\/|$)|<!--|-->/gs;
const HIDES = /(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const SHOWS = /(?<![\w-])(?:display\s*:\s*(?!none)|visibility\s*:\s*(?!hidden))\w/i;
/** `.key` or `span.key`. */
const SIMPLE_SELECTOR = /^([a-z]*)(\.[\w-]+)$/i;

interface StyleRule {
  selectors: string;
  style: string;
  /** It holds on any screen, and not just in print or at some widths. */
  isAlways: boolean;
}

function* rulesOf(page: string): Generator<StyleRule> {
  for (const [, attributes, sheet] of page.matchAll(STYLE_SHEET)) {
    const isForAnyScreen = !/\bmedia\s*=(?!\s*["']?(?:all|screen)["']?(?:\s+\w+\s*=|\s*$))/i.test(attributes);
    const open: string[] = [];
    for (const [, text, mark] of sheet.replace(COMMENT, ' ').matchAll(/([^{}]*)([{}]|$)/g)) {
      if (mark === '{') open.push(text.slice(text.lastIndexOf(';') + 1));
      else
        yield {
          selectors: open.pop() ?? '',
          style: text.slice(0, LONGEST_STYLE),
          isAlways: isForAnyScreen && open.length === 0,
        };
    }
  }
}

/** An element is hidden by its own style, or by a plain rule for its class that no other rule may overturn. */
export function hidingFinder(page: string): (name: string, attributes: Attributes) => boolean {
  const [hiding, showing] = [new Set<string>(), new Set<string>()];
  for (const { selectors, style, isAlways } of rulesOf(page)) {
    if (SHOWS.test(style)) for (const [name] of selectors.matchAll(/\.[\w-]+/g)) showing.add(name);
    if (!isAlways || !HIDES.test(style)) continue;
    for (const selector of selectors.split(',')) {
      const simple = SIMPLE_SELECTOR.exec(selector.trim());
      if (simple) hiding.add(simple[1].toLowerCase() + simple[2]);
    }
  }
  return (name, { style = '', hidden, class: names = '' }) => {
    const own = style.slice(0, LONGEST_STYLE);
    if (hidden !== undefined || HIDES.test(own)) return true;
    if (hiding.size === 0 || SHOWS.test(own)) return false;
    const classes = names.split(/\s+/).map((one) => `.${one}`);
    return classes.some((one) => hiding.has(one) || hiding.has(name + one)) && !classes.some((one) => showing.has(one));
  };
}
