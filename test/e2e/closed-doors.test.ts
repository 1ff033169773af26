import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Desk } from './harness.ts';

const desk = new Desk();
/** Stands for anywhere outside the app. */
const outside = createServer((_request, response) => response.end());
let connections = 0;
let address;

beforeAll(async () => {
  await once(outside.on('connection', () => connections++).listen(0, '127.0.0.1'), 'listening');
  address = `http://127.0.0.1:${outside.address().port}/`;
  writeFileSync(desk.path('chosen.csv'), 'a\n1\n');
  writeFileSync(desk.path('private.csv'), 'a\n2\n');
  await desk.open({ args: [`--log-net-log=${desk.path('network.json')}`] });
});
afterAll(async () => {
  outside.close();
  await desk.close();
});

test('the page has no Node, and reaches only the commands', async () => {
  const seen = await desk.page.evaluate(() => ({
    node: ['require', 'process', 'Buffer', 'module', 'global', 'ipcRenderer'].filter((name) => name in window),
    bridge: Object.keys(window.tieout).sort().join(' '),
  }));
  expect(seen).toEqual({ node: [], bridge: 'call cancel drop kind listen pick printToPdf reveal' });
  const preferences = await desk.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  for (const name of ['fs.readFile', 'workspace.constructor', '__proto__.info']) {
    expect((await desk.call(name)).problem.code).toBe('command.unknown');
  }
});

test('the page cannot name a path that the user did not choose', async () => {
  const [chosen, unchosen, out, elsewhere] = ['chosen.csv', 'private.csv', 'out.csv', 'else.csv'].map((name) =>
    desk.path(name),
  );
  for (const [purpose, path] of [
    ['open', chosen],
    ['save', out],
  ]) {
    await desk.choose(path);
    await desk.page.evaluate((asked) => window.tieout.pick(asked, { title: 'Choose' }), purpose);
  }
  expect(await desk.page.evaluate((path) => window.tieout.drop([new File([''], path)]), unchosen)).toEqual([]);
  for (const [name, input] of [
    ['files.convert', { file: unchosen, out }],
    ['files.convert', { file: `${chosen}/../private.csv`, out }],
    ['files.convert', { file: chosen, out: elsewhere }],
    ['workspace.backup', { out: chosen }],
    ['workspace.open', { path: unchosen }],
    ['workspace.create', { path: `${desk.path('data')}/../else.tieout` }],
  ]) {
    expect((await desk.call(name, input)).problem?.code, JSON.stringify(input)).toBe('file.notChosen');
  }
  expect([out, elsewhere].filter(existsSync)).toEqual([]);
  expect(await desk.call('files.convert', { file: chosen, out })).toHaveProperty('output');
});

test('the page can run no script but its own, and can reach nothing outside', async () => {
  const outcome = await desk.page.evaluate(async (url) => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    await new Promise((done) => Object.assign(new Image(), { src: url, onload: done, onerror: done }));
    await window.tieout.printToPdf(`<img src="${url}"><script src="${url}"></script>`);
    const fetched = await fetch(url, { mode: 'no-cors' }).then(Boolean, () => false);
    return { ran: 'ran' in window, fetched, opened: window.open(url) !== null };
  }, address);
  expect(outcome).toEqual({ ran: false, fetched: false, opened: false });
  expect(connections).toBe(0);
});

test('from start to exit, over every screen, the app makes no network request', async () => {
  const screens = await desk.page.getByRole('navigation').locator('button[title*="("]').all();
  for (const screen of screens) {
    await screen.click();
    await desk.page.getByRole('heading', { level: 1 }).waitFor();
  }
  await desk.app.close();
  const { constants, events } = JSON.parse(readFileSync(desk.path('network.json'), 'utf8'));
  const outward = ['URL_REQUEST_START_JOB', 'HOST_RESOLVER_MANAGER_REQUEST', 'TCP_CONNECT', 'UDP_CONNECT'];
  const types = outward.map((name) => constants.logEventTypes[name]);
  expect(types).not.toContain(undefined);
  expect(events.filter(({ type }) => types.includes(type))).toEqual([]);
});
