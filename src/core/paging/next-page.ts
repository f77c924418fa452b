import { mainListOf } from '../wrappers/unlabelled/learn.ts';
import type { Page } from '../page/page.ts';
import { findNextPageControl } from './next-control.ts';

/** The address of a listing's next page. Nothing at its end, or where only a script knows the way. */
export function findNextPage(page: Page): string | undefined {
  return findNextPageControl(page, mainListOf(page) ?? [])?.url || undefined;
}
