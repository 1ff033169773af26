import { Host } from '../core/app/host/host.ts';
import type { FromCore, ToCore } from './channels.ts';

const [workspacePath, user] = process.argv.slice(-2);
const tell = (message: FromCore): void => process.parentPort.postMessage(message);
const host = new Host({ workspacePath, user, onEvent: (event) => tell({ kind: 'event', event }) });

process.parentPort.on('message', async ({ data }: { data: ToCore }) => {
  if (data.kind === 'grant') host.grant(data.action, data.paths);
  if (data.kind === 'cancel') host.cancel(data.id);
  if (data.kind === 'close') await host.close().finally(() => process.exit());
  if (data.kind === 'call') {
    const reply = await host.call(data.request);
    tell({ kind: 'reply', id: data.request.id, reply, workspacePath: host.workspacePath });
  }
});
