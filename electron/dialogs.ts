import { basename, dirname, join } from 'node:path';
import { dialog, type BrowserWindow } from 'electron';
import type { PickOptions, PickPurpose } from '../core/app/host/protocol.ts';

let lastFolder = '';

/** Asks the user for paths with the system's dialog. None, if they decline. */
export async function pick(window: BrowserWindow, purpose: PickPurpose, options: PickOptions): Promise<string[]> {
  const { title, kinds: filters, many, name = '' } = options;
  let paths: string[];
  if (purpose === 'save') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      filters,
      defaultPath: join(lastFolder, basename(name)),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    paths = canceled ? [] : [filePath];
  } else {
    const { filePaths } = await dialog.showOpenDialog(window, {
      title,
      filters,
      defaultPath: lastFolder || undefined,
      properties:
        purpose === 'folder' || purpose === 'watch'
          ? ['openDirectory', 'createDirectory']
          : many
            ? ['openFile', 'multiSelections']
            : ['openFile'],
    });
    paths = filePaths;
  }
  if (paths.length > 0) lastFolder = dirname(paths[0]);
  return paths;
}
