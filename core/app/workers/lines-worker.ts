import { serveTasks } from '../../base/threads/serve.ts';
import { answerLines } from '../../read/open/source-lines.ts';

serveTasks(answerLines);
