import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';

const CLI = join(import.meta.dirname, '../../dist/node/cli.js');
const folder = mkdtempSync(join(tmpdir(), 'tieout-'));
const env = { ...process.env, TIEOUT_DATA: folder, TIEOUT_WORKSPACE: join(folder, 'desk.tieout') };
let server, addresses, first, key;

const nextAddress = async () => new URL((await addresses.next()).value);

async function send(path, { method = 'POST', secret = key, body = '', headers = {} } = {}) {
  const all = Object.entries({ origin: first.origin, authorization: `Bearer ${secret}`, ...headers });
  const options = { host: first.hostname, port: first.port, path, method };
  const sent = request({ ...options, headers: Object.fromEntries(all.filter(([, value]) => value)) }).end(body);
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const callOf = (name, input = {}) => JSON.stringify({ id: crypto.randomUUID(), name, input });
const call = async (name, input) =>
  JSON.parse((await send('/api/call', { body: callOf(name, input) })).body.split('\n').at(-1));

beforeAll(async () => {
  server = spawn(process.execPath, [CLI, 'serve'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  addresses = createInterface(server.stdout)[Symbol.asyncIterator]();
  first = await nextAddress();
  key = (await send('/api/enter', { secret: first.hash.slice(1) })).body;
});

afterAll(() => {
  server.kill();
  rmSync(folder, { recursive: true, force: true });
});

test('the address is on loopback, and its token admits one tab', async () => {
  expect(first.hostname).toBe('127.0.0.1');
  expect((await call('workspace.info')).reply.output.name).toBe('desk');
  expect((await send('/api/enter', { secret: first.hash.slice(1) })).status).toBe(403);
  const token = (await nextAddress()).hash.slice(1);
  expect((await send('/api/call', { secret: token, body: callOf('workspace.info') })).status).toBe(403);
  expect((await send('/api/enter', { secret: token })).status).toBe(200);
});

test.each([
  ['a wrong key', { secret: 'guess' }],
  ['no key', { headers: { authorization: '' } }],
  ['a wrong Host', { headers: { host: 'desk.invalid', origin: 'http://desk.invalid' } }],
  ['a wrong Origin', { headers: { origin: 'http://desk.invalid' } }],
  ['no Origin', { headers: { origin: '' } }],
])('a call with %s is refused', async (_name, options) => {
  const path = join(folder, 'made.tieout');
  expect((await send('/api/call', { ...options, body: callOf('workspace.create', { path }) })).status).toBe(403);
  expect(existsSync(path)).toBe(false);
});

test("only the window's own files are served", async () => {
  const page = await send('/', { method: 'GET' });
  expect(page.headers['content-security-policy']).toContain("default-src 'none'");
  expect((await send('/', { method: 'GET', headers: { host: 'desk.invalid' } })).status).toBe(403);
  for (const path of ['/../node/cli.js', '/..%2fnode%2fcli.js', '/api/call']) {
    expect((await send(path, { method: 'GET' })).status).toBe(404);
  }
  expect((await send('/api/download', { body: CLI })).status).toBe(404);
});

test('a request that is not JSON is refused, and the server goes on', async () => {
  for (const body of ['{', 'null', '{"id":"1"}'])
    expect((await send('/api/call', { body })).body).not.toContain('output');
  expect((await call('workspace.info')).reply).toHaveProperty('output');
});

test('a file goes up, and its output comes down once', async () => {
  const file = (await send('/api/upload?name=desk.csv', { body: 'a;b\n1;2\n' })).body;
  const out = (await send('/api/reserve', { body: 'plain.csv' })).body;
  const { downloads } = await call('files.convert', { file, out });
  expect(downloads).toEqual([out]);
  expect((await send('/api/download', { body: out })).body).toMatch(/a,b\r?\n1,2/);
  expect((await send('/api/download', { body: out })).status).toBe(404);
  expect((await call('files.convert', { file: CLI, out })).reply.problem.code).toBe('file.notChosen');
});

test('a port in use is refused in plain words', async () => {
  const second = spawn(process.execPath, [CLI, 'serve', '--port', first.port], { env });
  const [message, [status]] = await Promise.all([text(second.stderr), once(second, 'exit')]);
  expect([status, message]).toEqual([2, expect.stringContaining(`cannot listen on port ${first.port}`)]);
});

test.skipIf(process.platform === 'win32')('stopping removes what was uploaded', async () => {
  const file = (await send('/api/upload?name=desk.csv', { body: 'a\n1\n' })).body;
  expect(existsSync(file)).toBe(true);
  server.kill('SIGINT');
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect(existsSync(file)).toBe(false);
});
