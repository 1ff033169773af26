import { serveTasks } from '../../base/threads/pool.ts';
import { answerLines } from '../../read/open/source-lines.ts';

serveTasks(answerLines);
