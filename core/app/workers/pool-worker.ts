import { compressAll } from '../../base/files/compress.ts';
import { readPlainHere } from '../../base/files/source-file.ts';
import type { Table } from '../../base/tables/table.ts';
import type { PoolTask, TaskName } from '../../base/threads/pool.ts';
import { serveTasks } from '../../base/threads/serve.ts';
import type { HashTask } from '../../present/output/csv-hash.ts';
import { loadFile } from '../../read/fields/load-file.ts';
import { scanPart } from '../../read/formats/delimited/read.ts';

const WORK: Record<TaskName, (input: never) => unknown> = {
  read: readPlainHere,
  load: loadFile,
  scan: scanPart,
  compress: compressAll,
  pack: async (table: Table) => (await import('../../recon/runs/stored-tables.ts')).packByFiles(table),
  hash: async (task: HashTask) => (await import('../../present/output/csv-hash.ts')).hashFromFront(task),
};

serveTasks(({ name, input }: PoolTask) => WORK[name](input as never));
