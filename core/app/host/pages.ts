import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

/** The built window is one flat folder beside the bundle. */
const FOLDER = join(import.meta.dirname, '../renderer');

/** AG Grid and Radix write their styles into the page, hence the one inline allowance. Scripts have none. */
const policy = (connect: string): string =>
  `default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; connect-src ${connect}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;

/** A file of the built window, by its path in a URL. Only a name in the folder's own listing is served. */
export function pageFile(
  pathname: string,
  connect: "'none'" | "'self'",
): { body: Buffer<ArrayBuffer>; headers: Record<string, string> } | undefined {
  const name = pathname === '/' ? 'index.html' : pathname.slice(1);
  if (!readdirSync(FOLDER).includes(name)) return undefined;
  return {
    body: readFileSync(join(FOLDER, name)),
    headers: {
      'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream',
      'Content-Security-Policy': policy(connect),
      'X-Content-Type-Options': 'nosniff',
      'Referrer-Policy': 'no-referrer',
    },
  };
}
