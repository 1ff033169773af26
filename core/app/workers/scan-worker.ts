import { scanPart } from '../../read/formats/delimited/read.ts';
import { serveTasks } from '../../base/threads/pool.ts';

serveTasks(scanPart);
