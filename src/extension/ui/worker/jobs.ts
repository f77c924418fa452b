// Work too long for a view's own thread.
import { exportTable } from '../../../core/export/formats.ts';

export const JOBS = { exportTable };
export type Jobs = typeof JOBS;
