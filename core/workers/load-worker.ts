import { loadFile } from '../fields/load.ts';
import { serveTasks } from './pool.ts';

serveTasks(loadFile);
