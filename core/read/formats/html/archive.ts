import PostalMime from 'postal-mime';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { damaged } from '../../rows/damaged.ts';

export interface ArchivedPage {
  content: Buffer;
  charset: string | undefined;
  location: string;
}

/** The library gives an attachment's own bytes, where it would join all pages into one text and decode it loosely. */
const AS_ATTACHMENT = 'Content-Disposition: attachment\r\n';

/** The web pages in an MHTML file. Its pictures, styles and scripts are not even decoded. */
export async function* pagesOf(bytes: Buffer, file: string): AsyncGenerator<ArchivedPage> {
  const text = bytes.toString('latin1');
  const [, inQuotes, bare] = /boundary\s*=\s*(?:"([^"\r\n]+)"|([^\s;]+))/i.exec(text) ?? [];
  const [, ...parts] = text.split(`\n--${inQuotes ?? bare}`, LIMITS.members + 1);
  if (parts.length === LIMITS.members) pastLimit('members', file);
  if (!parts.pop()?.startsWith('--')) damaged('web archive', file, 'its last part has no end');
  for (const part of parts) {
    const headers = part.slice(0, Math.max(0, part.search(/\n\r?\n/)));
    if (!/^content-type:\s*text\/html/im.test(headers)) continue;
    const message = Buffer.from(AS_ATTACHMENT + part.slice(part.indexOf('\n') + 1), 'latin1');
    const parsed = await PostalMime.parse(message).catch(() => undefined);
    const content = parsed?.attachments[0]?.content;
    if (!(content instanceof ArrayBuffer)) damaged('web archive', file, 'a page cannot be unpacked');
    yield {
      content: Buffer.from(content),
      charset: /charset\s*=\s*"?([\w-]+)/i.exec(headers)?.[1],
      location: /^content-location:\s*(\S+)/im.exec(headers)?.[1] ?? '',
    };
  }
}
