// CSS selectors over a Page, for rules written by hand.
import { compile, type Options } from 'css-select';
import { InputError, messageOf } from '../../errors.ts';
import { remembered } from '../../iterables.ts';
import { NO_NODE, type NodeId, type Page, type PageNode, TEXT } from '../../page/page.ts';
import { childrenOf } from '../../page/tree.ts';

export function checkSelector(selector: string): string {
  try {
    matcherFor(selector, undefined, undefined);
    return selector;
  } catch (error) {
    throw new InputError(`This is neither a landmark rule nor a CSS selector: ${messageOf(error)}.`);
  }
}

/** A test for a page's elements. `:scope` is the given element. */
export function selectorTest(page: Page, selector: string, scope: NodeId): (id: NodeId) => boolean {
  const isScoped = /:scope|(?:^|,)\s*[>+~]/.test(selector);
  const { adapter, matchers } = remembered(known, page, () => ({
    adapter: adapterFor(page),
    matchers: new Map<string, Matcher>(),
  }));
  const matches = isScoped
    ? matcherFor(selector, adapter, page.nodes[Math.max(0, scope)])
    : remembered(matchers, selector, () => matcherFor(selector, adapter, undefined));
  return (id) => matches(page.nodes[id]);
}

type Adapter = NonNullable<Options<PageNode, PageNode>['adapter']>;
type Matcher = (node: PageNode) => boolean;

const known = new WeakMap<Page, { adapter: Adapter; matchers: Map<string, Matcher> }>();

function matcherFor(selector: string, adapter: Adapter | undefined, context: PageNode | undefined): Matcher {
  return compile<PageNode, PageNode>(selector, { adapter, context });
}

function adapterFor(page: Page): Adapter {
  const { nodes } = page;
  const ids = new Map(nodes.map((node, id) => [node, id]));
  const families = new Map<NodeId, PageNode[]>();
  const familyOf = (id: NodeId): PageNode[] =>
    remembered(families, id, () =>
      (id === NO_NODE ? [0] : childrenOf(page, id)).map((child) => nodes[child]),
    );
  const attribute = ({ attributes }: PageNode, name: string): string | undefined =>
    Object.hasOwn(attributes, name) ? attributes[name] : undefined;
  return {
    isTag: (node): node is PageNode => node.tag !== TEXT,
    getAttributeValue: attribute,
    hasAttrib: (node, name) => attribute(node, name) !== undefined,
    getName: ({ tag }) => tag,
    getParent: ({ parent }) => nodes[parent] ?? null,
    getChildren: (node) => familyOf(ids.get(node) ?? NO_NODE),
    getSiblings: ({ parent }) => familyOf(parent),
    getText: (node) =>
      nodes
        .slice(ids.get(node), node.end)
        .map(({ text }) => text)
        .join(''),
    removeSubsets: (found) => found,
  };
}
