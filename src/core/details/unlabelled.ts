// A wrapper from pages alone: their own fields, and their list if that is much of what they say.

import { InputError } from '../errors.ts';
import { shareOf, sumOf } from '../iterables.ts';
import { withProfile } from '../wrappers/verification/profile/profiling.ts';
import type { Page, Span } from '../page/page.ts';
import { findShown, indexOfSpanAt, isText, spanOf } from '../page/tree.ts';
import { analyse } from '../regions/auto/auto.ts';
import { hashTemplate } from '../regions/auto/template.ts';
import { tabulate } from '../tables/tabulate.ts';
import { runToCompletion } from '../task.ts';
import { wrapperForList } from '../wrappers/detected-list.ts';
import { wrapperFor } from '../wrappers/learners.ts';
import type { Wrapper } from '../wrappers/wrapper.ts';
import { isOwnPart } from './content.ts';
import { pairsOn } from './pairs.ts';
import { proposeFields } from './proposal.ts';

/** A list with less of the text that the second page does not have is an aside, such as "related products". */
const MIN_LIST_SHARE = 0.5;

export function learnUnlabelled(pages: readonly Page[]): Wrapper {
  const others = pages.map((_, index) => (pages.length > 1 ? pages[(index + 1) % pages.length] : undefined));
  const lists = pages.map((page, index) => mainListOf(page, others[index]) ?? []);
  const hasList =
    shareOf(pages, (page, index) => isContent(page, lists[index], others[index])) > 0.5 &&
    lists[0].length > 0;
  const own = proposeFields(pages, hasList ? lists : [])?.wrapper.fields ?? [];
  const list = hasList ? listWrapperOf(pages[0], lists[0]).fields : [];
  const fields = [...own.filter(({ name }) => name !== list[0]?.name), ...list];
  if (fields.length === 0)
    throw new InputError('No field was found. Give more pages of the same kind, or label some values.');
  return withProfile(wrapperFor({ fields }, pages), pages);
}

/** For collecting: of listings only their list, since a heading on every row would be noise. */
export function listOrFields(pages: readonly Page[]): Wrapper {
  const wrapper = learnUnlabelled(pages);
  const lists = wrapper.fields.filter(({ type }) => type === 'list');
  return lists.length > 0 ? withProfile({ ...wrapper, fields: lists, profile: undefined }, pages) : wrapper;
}

export function mainListOf(page: Page, other?: Page): readonly Span[] | undefined {
  return runToCompletion(analyse(page, other && hashTemplate(other))).regions.find(
    ({ kind }) => kind === 'data',
  )?.records;
}

export function listWrapperOf(page: Page, records: readonly Span[]): Wrapper {
  const { table, sources } = runToCompletion(tabulate(page, records));
  return wrapperForList(page, records, table, sources);
}

function isContent(page: Page, records: readonly Span[], other: Page | undefined): boolean {
  const shared = new Set(other?.nodes.map(({ text }) => text));
  const own = findShown(page, spanOf(page, 0), (node) => isText(node) && !shared.has(node.text));
  const lengthOf = (ids: readonly number[]): number => sumOf(ids, (id) => page.nodes[id].text.length);
  const share = lengthOf(own.filter((id) => indexOfSpanAt(records, id) >= 0)) / lengthOf(own);
  return share >= MIN_LIST_SHARE && !isOwnPart(page, records, pairsOn(page));
}
