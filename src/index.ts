// The library. Whatever is exported here keeps working in every later release, so the list stays short.
export { readPage, type ReadOptions } from './capture/html.ts';
export { findNextPage } from './core/paging/next-page.ts';
export { InputError } from './core/errors.ts';
export { exportTable, type Format } from './core/export/formats.ts';
export type { Page } from './core/page/page.ts';
export { findRegions, type FoundRegion } from './core/tables/find-regions.ts';
export { rowsOf, type Column, type Data, type Table } from './core/tables/table.ts';
export {
  extract,
  learn,
  repair,
  verify,
  type Extraction,
  type LearnOptions,
  type Repair,
} from './core/wrappers/api.ts';
export { readWrapper, writeWrapper } from './core/wrappers/file.ts';
export type { Wrapper } from './core/wrappers/wrapper.ts';
export type { Change } from './core/changes/change.ts';
export { diff, type Difference, type DiffOptions } from './core/changes/diff.ts';
export type { Health, Verdict } from './core/wrappers/verification/verify.ts';
