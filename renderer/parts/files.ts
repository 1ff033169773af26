import { useState, type DragEvent, type HTMLAttributes } from 'react';
import type { FileKind } from '../../core/app/host/protocol.ts';
import { bridge } from './bridge.ts';
import { call } from './call.ts';
import { attempt, toast } from './toast.ts';

/** A command accepts a path only if it came from one of these. */

export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

export const pickFiles = (title: string, kinds?: FileKind[]): Promise<string[]> =>
  bridge.pick('open', { title, kinds, many: true });

export const pickFile = async (title: string, kinds?: FileKind[]): Promise<string | undefined> =>
  (await bridge.pick('open', { title, kinds }))[0];

/** Asks where to save. `name` is the suggestion, and its extension sets the kind of file. */
export async function pickSave(title: string, name: string): Promise<string | undefined> {
  const extension = name.slice(name.lastIndexOf('.') + 1);
  const kinds = [{ name: `${extension.toUpperCase()} file`, extensions: [extension] }];
  return (await bridge.pick('save', { title, name: name.replace(/[\\/:*?"<>|]/g, '-'), kinds }))[0];
}

/** Asks for a folder to write into. A browser asks nothing, and downloads a zip called `name`. */
export const pickFolder = async (title: string, name: string): Promise<string | undefined> =>
  (await bridge.pick('folder', { title, name }))[0];

export function toastSaved(path: string): void {
  const { reveal } = bridge;
  if (reveal) toast(`Saved ${fileName(path)}`, { action: { label: 'Show', run: () => reveal(path) } });
  else toast("Sent to your browser's downloads");
}

/** Asks where to save, has `write` run a command with that path, and says that it is saved. */
export async function saveAs(title: string, name: string, write: (out: string) => Promise<unknown>): Promise<void> {
  const out = await pickSave(title, name);
  if (out === undefined) return;
  await write(out);
  toastSaved(out);
}

/** Saves a self-contained page as a PDF. A browser offers its print dialog instead. */
export async function savePdf(title: string, name: string, html: string): Promise<void> {
  const { printToPdf } = bridge;
  if (printToPdf) {
    return saveAs(title, name, async (out) =>
      call('workspace.savePdf', { out, bytes: new Uint8Array(await printToPdf(html)) }),
    );
  }
  const frame = Object.assign(document.createElement('iframe'), { className: 'unseen', srcdoc: html });
  frame.sandbox.add('allow-same-origin', 'allow-modals');
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  frame.contentWindow?.addEventListener('afterprint', () => frame.remove());
  frame.contentWindow?.print();
}

/** Makes an element take dropped files: spread `dropProps` on it. */
export function useFileDrop(onFiles: (paths: string[]) => unknown): {
  over: boolean;
  dropProps: HTMLAttributes<HTMLElement>;
} {
  const [over, setOver] = useState(false);
  const dropProps = {
    onDragOver: (event: DragEvent): void => setOver(event.dataTransfer.types.includes('Files')),
    onDragLeave: (): void => setOver(false),
    onDrop(event: DragEvent): void {
      setOver(false);
      // A zone inside this one has taken the files.
      if (event.isDefaultPrevented()) return;
      event.preventDefault();
      const files = [...event.dataTransfer.files];
      void attempt(async () => {
        const paths = await bridge.drop(files);
        if (paths.length > 0) await onFiles(paths);
      });
    },
  };
  return { over, dropProps };
}
