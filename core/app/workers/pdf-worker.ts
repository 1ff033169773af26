import { extractPages } from '../../read/formats/pdf/extract.ts';
import { serveTasks } from '../../base/threads/serve.ts';

serveTasks(extractPages);
