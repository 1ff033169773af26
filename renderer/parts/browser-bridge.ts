import type { Bridge, PickOptions, Reply, WindowEvent } from '../../core/app/host/protocol.ts';
import { refuse } from '../../core/base/problem.ts';

/** The bridge under `tieout serve`: files go up as uploads, and outputs come down as downloads. */

const KEY = 'tieout.key';

async function post(route: string, body: BodyInit, key = sessionStorage.getItem(KEY) ?? ''): Promise<Response> {
  const response = await fetch(`/api/${route}`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${key}` },
    body,
  }).catch(() => undefined);
  if (response?.ok) return response;
  refuse({
    code: 'serve.unreachable',
    cause: response ? await response.text() : 'This page has lost its connection to Tieout.',
    remedy: 'Open the newest address that "tieout serve" printed. If it has stopped, start it again.',
  });
}

/** Swaps the address's one-time token for a key that only this tab holds. */
async function enter(): Promise<void> {
  const token = location.hash.slice(1);
  history.replaceState(history.state, '', '/');
  try {
    if (token) sessionStorage.setItem(KEY, await (await post('enter', '', token)).text());
  } catch (error) {
    // A tab that is in already may be given its own spent address again.
    if (sessionStorage.getItem(KEY) === null) throw error;
  }
}

function chooseFiles({ kinds = [], many = false }: PickOptions): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: many });
  const extensions = kinds.flatMap((kind) => kind.extensions);
  if (!extensions.includes('*')) input.accept = extensions.map((extension) => `.${extension}`).join();
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export function browserBridge(): Bridge {
  let entered = enter();
  // An address that differs only in its token does not load the page again.
  window.addEventListener('hashchange', () => void (entered = enter()));
  const send = (route: string, body: BodyInit): Promise<Response> => entered.then(() => post(route, body));
  const listeners: ((event: WindowEvent) => void)[] = [];

  const upload = (files: File[]): Promise<string[]> =>
    Promise.all(files.map(async (file) => (await send(`upload?name=${encodeURIComponent(file.name)}`, file)).text()));

  async function download(path: string): Promise<void> {
    const href = URL.createObjectURL(await (await send('download', path)).blob());
    Object.assign(document.createElement('a'), { href, download: path.split(/[\\/]/).at(-1) }).click();
    URL.revokeObjectURL(href);
  }

  return {
    kind: 'browser',
    /** The answer is one JSON value a line: any number of events, then the reply. */
    async call(request) {
      const { body } = await send('call', JSON.stringify(request));
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let text = '';
      for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
        const lines = (text + piece.value).split('\n');
        text = lines.pop() ?? '';
        for (const line of lines) for (const listener of listeners) listener(JSON.parse(line));
      }
      const { reply, downloads } = JSON.parse(text) as { reply: Reply; downloads: string[] };
      for (const path of downloads) await download(path);
      return reply;
    },
    cancel: (id) => void send('cancel', id),
    listen: (listener) => void listeners.push(listener),
    pick: async (purpose, options) =>
      purpose === 'open'
        ? upload(await chooseFiles(options))
        : [await (await send('reserve', options.name ?? 'output')).text()],
    drop: upload,
  };
}
