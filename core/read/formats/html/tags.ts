import { Tokenizer } from 'htmlparser2';
import type { PartHandler } from '../xlsx/parts.ts';

/** Elements whose content is not shown. */
const UNSHOWN = new Set(['script', 'style', 'title', 'template', 'xml', 'textarea']);

const ignore = (): void => undefined;

/**
 * Tells of a page's tags and shown text as they are written. The library's own parser would end a table at a stray
 * `</div>` or `</form>`, which browsers pass over, and would close a table that was cut off.
 */
export function walkTags(page: string, handler: Required<PartHandler>): void {
  let [name, key, value, unshown] = ['', '', '', ''];
  let attributes: Record<string, string> = {};
  const nameAt = (start: number, end: number): string => page.slice(start, end).toLowerCase();
  const open = (isEmpty: boolean): void => {
    if (unshown) return;
    if (!UNSHOWN.has(name)) handler.open(name, attributes);
    else if (!isEmpty) unshown = name;
  };
  const text = (shown: string): void => (unshown ? undefined : handler.text(shown));
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: true },
    {
      onopentagname: (start, end) => void ([name, attributes] = [nameAt(start, end), {}]),
      onattribname: (start, end) => void ([key, value] = [nameAt(start, end), '']),
      onattribdata: (start, end) => void (value += page.slice(start, end)),
      onattribentity: (point) => void (value += String.fromCodePoint(point)),
      onattribend: () => void (attributes[key] ??= value),
      onopentagend: () => open(false),
      onselfclosingtag: () => open(true),
      onclosetag(start, end) {
        if (!unshown) handler.close(nameAt(start, end));
        else if (unshown === nameAt(start, end)) unshown = '';
      },
      ontext: (start, end) => text(page.slice(start, end)),
      ontextentity: (point) => text(String.fromCodePoint(point)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(page);
  tokenizer.end();
}
