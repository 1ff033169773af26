import { extractPages } from '../../read/formats/pdf/extract.ts';
import { serveTasks } from '../../base/threads/pool.ts';

serveTasks(extractPages);
