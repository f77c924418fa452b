// The entry point of a view's worker. Only the view that started it can call it, through `inWorker`.
import { expose } from 'comlink';
import { TASKS } from './tasks.ts';

expose(TASKS);
