// Describes the links and buttons of a page by the features that tell a pager's from the rest.

import * as v from 'valibot';
import { linkOf } from '../page/addresses.ts';
import { NO_NODE, type NodeId, type Page, type PageNode } from '../page/page.ts';
import { textOfNode } from '../page/text.ts';
import { closest, findShown, spanOf } from '../page/tree.ts';

export interface PageControl {
  id: NodeId;
  /** These are the texts that the control shows, and then those that it gives a screen reader. */
  labels: string[];
  /** These are the control's classes and ids, with those of its icon and of a wrapper that holds nothing else. */
  names: string;
  /** This is empty if only a script knows where the control leads. */
  url: string;
  isDisabled: boolean;
}

/** This describes a control that the user pointed at, by what stays the same from page to page. */
export const ControlDescriptionSchema = v.object({ tag: v.string(), label: v.string(), classes: v.string() });
export type ControlDescription = v.InferOutput<typeof ControlDescriptionSchema>;

/** A larger link is a card or a banner. */
const MAX_CONTROL_NODES = 16;
const DISABLED = /(?:^|[\s_-])(?:disabled?|inactive|unavailable)(?![a-z:])/i;

export function isControl({ tag, attributes }: PageNode): boolean {
  if (tag === 'input') return /^(?:submit|button|image)$/i.test(attributes.type ?? '');
  return tag === 'a' || tag === 'button' || attributes.role === 'button' || attributes.role === 'link';
}

/** Scripts also make controls of plain elements, which only their names give away. */
export function findControls(page: Page): PageControl[] {
  const isNamed = (id: NodeId): boolean =>
    findShown(page, spanOf(page, id), isControl).length === 0 && closest(page, id, isControl) === NO_NODE;
  return findShown(
    page,
    spanOf(page, 0),
    (node) => isControl(node) || /next|load-?more/i.test(`${node.attributes.class} ${node.attributes.id}`),
  )
    .filter(
      (id) => page.nodes[id].end - id <= MAX_CONTROL_NODES && (isControl(page.nodes[id]) || isNamed(id)),
    )
    .map((id) => readControl(page, id));
}

export function readControl(page: Page, id: NodeId): PageControl {
  const { nodes } = page;
  const { parent, end, attributes } = nodes[id];
  const inside = nodes.slice(id, Math.min(end, id + MAX_CONTROL_NODES));
  const outside = parent === id - 1 && nodes[parent].end === end ? [nodes[parent], nodes[id]] : [nodes[id]];
  const accessibleLabels = [...inside, outside[0]].flatMap((node) => [
    ...['aria-label', 'title', 'alt'].map((name) => node.attributes[name]),
    node.tag === 'input' ? node.attributes.value : node.text,
  ]);
  return {
    id,
    labels: [
      ...new Set([textOfNode(page, id), ...accessibleLabels].map((label) => label?.trim() ?? '')),
    ].filter(Boolean),
    names: [...outside, ...inside.slice(1)]
      .flatMap((node) => ['class', 'id', 'data-testid'].flatMap((name) => node.attributes[name] ?? []))
      .join(' '),
    url: readTargetUrl(page, id),
    isDisabled:
      attributes.disabled !== undefined ||
      outside.some(
        (node) => node.attributes['aria-disabled'] === 'true' || DISABLED.test(node.attributes.class ?? ''),
      ),
  };
}

function readTargetUrl(page: Page, id: NodeId): string {
  const { href } = page.nodes[id].attributes;
  const url = href === undefined || href.startsWith('#') ? '' : linkOf(page, id);
  // A fragment alone is a script's business, even where it is written out in full.
  return url.includes('#') && url.split('#')[0] === page.url.split('#')[0] ? '' : url;
}

export function describeControl(page: Page, id: NodeId): ControlDescription {
  const node = page.nodes[id];
  const maskDigits = (text: string): string => text.replace(/\d+/g, '0');
  return {
    tag: node.tag,
    label: maskDigits(readControl(page, id).labels[0] ?? ''),
    classes: maskDigits(node.attributes.class ?? ''),
  };
}

/** Returns the last control that fits, since "previous" and "next" may differ only in their place. */
export function findDescribedControl(page: Page, description: ControlDescription): PageControl | undefined {
  const alike = findShown(page, spanOf(page, 0), ({ tag }) => tag === description.tag)
    .filter((id) => page.nodes[id].end - id <= MAX_CONTROL_NODES)
    .map((id) => ({ id, own: describeControl(page, id) }))
    .filter(({ own }) => own.label === description.label);
  const found =
    alike.findLast(({ own }) => own.classes === description.classes) ??
    (description.label ? alike.at(-1) : undefined);
  return found && readControl(page, found.id);
}
