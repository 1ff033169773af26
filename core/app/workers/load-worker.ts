import { loadFile } from '../../read/fields/load-file.ts';
import { serveTasks } from '../../base/threads/pool.ts';

serveTasks(loadFile);
