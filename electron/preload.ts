import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, WindowEvent } from '../core/app/host/protocol.ts';

contextBridge.exposeInMainWorld('tieout', {
  kind: 'desktop',
  call: (request) => ipcRenderer.invoke('call', request),
  cancel: (id) => ipcRenderer.send('cancel', id),
  listen: (listener) => void ipcRenderer.on('event', (_sender, event: WindowEvent) => listener(event)),
  pick: (purpose, options) => ipcRenderer.invoke('pick', purpose, options),
  async drop(files) {
    // Only a file that the user dropped has a path. One that a script made has none.
    const paths = files.map((file) => webUtils.getPathForFile(file)).filter((path) => path !== '');
    await ipcRenderer.invoke('drop', paths);
    return paths;
  },
  printToPdf: (html) => ipcRenderer.invoke('printToPdf', html),
  reveal: (path) => ipcRenderer.send('reveal', path),
} satisfies Bridge);
