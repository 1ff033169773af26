import { scanPart } from '../formats/delimited/read.ts';
import { serveTasks } from './pool.ts';

serveTasks(scanPart);
