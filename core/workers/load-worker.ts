import { loadFile } from '../fields/load-file.ts';
import { serveTasks } from './pool.ts';

serveTasks(loadFile);
