// A record as a tree of the parts that show something, described in the terms that alignment compares.
import { tally } from '../collections.ts';
import { hashText, mix } from '../hash.ts';
import { isImage, isLink } from '../page/addresses.ts';
import { TEXT, type NodeId, type Page, type PageNode, type Span } from '../page/page.ts';
import { wordSet } from '../page/tags.ts';
import { classesOf, rootsOf } from '../page/tree.ts';
import type { Task } from '../task.ts';

export interface Part extends Span {
  /** `GROUP` for a whole record, or for a run of repeated siblings. */
  tag: string;
  /** Its classes and microdata name, without those that only one record has. */
  names: readonly string[];
  /** Tag and names as one string. */
  kind: string;
  children: Part[];
  texts: number;
  characters: number;
  /** For a part with one text: that text with its numbers masked if that recurs, else the sort of text it is. */
  pattern: string;
  /** The words that label this part, as `Size:` labels what follows it. */
  caption: string;
  /** Whether the part is such a label, and nothing more. */
  isCaption: boolean;
  /** Equal for parts that align in the same way. */
  shape: number;
}

export const GROUP = '#group';

/** Parts this deep in a record are not taken apart, which bounds the recursion here and in alignment. */
const MAX_PART_DEPTH = 48;

/** Longer texts are neither labels nor templates around a number. */
const MAX_PATTERN_LENGTH = 40;

/** What recurs is learned from this many records; more would not change it. */
const SAMPLE_SIZE = 200;

const CAPTION_TAGS = wordSet('dt th label');
const LEADING_CAPTION = /^([^\d:：][^:：]{0,30}?) ?(?::(?: |$)|：)/;

/** Splits `Size: 20 m²` into its label and the rest. */
export function splitCaption(text: string): [caption: string, value: string] | undefined {
  const match = LEADING_CAPTION.exec(text);
  return match ? [match[1], text.slice(match[0].length).trim()] : undefined;
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}\p{S}]/u.test(text.replace(/[|<>~^+=›»«→]/g, ''));
}

/** Builds the parts of one list's records. */
export class PartReader {
  private constructor(
    private readonly page: Page,
    /** In how many of the sampled records each class, pattern and label occurs. */
    private readonly seen: ReadonlyMap<string, number>,
    private readonly sampled: number,
  ) {}

  private readonly kinds = new Map<string, readonly string[]>();

  static *for(page: Page, records: readonly Span[]): Task<PartReader> {
    const sample = records.slice(0, SAMPLE_SIZE);
    const marks: string[] = [];
    for (const { start, end } of sample) {
      yield;
      const own = new Set<string>();
      for (const node of page.nodes.slice(start, end))
        if (!node.hidden) for (const mark of marksOf(node)) own.add(mark);
      for (const mark of own) marks.push(mark);
    }
    return new PartReader(page, tally(marks), sample.length);
  }

  /** A span as one part, whose children are its outermost nodes. */
  read(span: Span): Part {
    return this.assemble(span, GROUP, [], this.readChildren(span, 0));
  }

  /** Siblings as one value. A kind that ends in `+` says that they are repeats. */
  group(parts: Part[], kind: string): Part {
    const [first] = parts;
    return {
      ...this.assemble(
        { start: first.start, end: parts[parts.length - 1].end },
        GROUP,
        kind.endsWith('+') ? first.names : [],
        parts,
      ),
      kind,
      pattern: '',
      caption: first.caption,
    };
  }

  private recurs(mark: string, share = 0): boolean {
    return (this.seen.get(mark) ?? 0) >= Math.max(2, this.sampled * share);
  }

  private readChildren(span: Span, depth: number): Part[] {
    const children = rootsOf(this.page, span).flatMap((id) => this.readNode(id, span.end, depth) ?? []);
    for (const [index, child] of children.entries()) {
      const before = children[index - 1];
      if (before?.isCaption && !child.isCaption && !child.caption) {
        child.caption = before.caption;
        child.shape = mix(child.shape, hashText(child.caption));
      }
    }
    return children;
  }

  private readNode(id: NodeId, limit: NodeId, depth: number): Part | undefined {
    const node = this.page.nodes[id];
    if (node.hidden) return undefined;
    const span = { start: id, end: Math.min(node.end, limit) };
    if (node.tag === TEXT) return this.readText(span, node);
    if (depth >= MAX_PART_DEPTH) return { ...this.assemble(span, node.tag, [], []), texts: 1 };
    const children = this.readChildren({ start: id + 1, end: span.end }, depth + 1);
    // An empty table cell still holds its neighbours in their columns.
    if (children.length === 0 && !isImage(node) && !isLink(node) && node.tag !== 'td') return undefined;
    const part = this.assemble(span, node.tag, this.namesOf(node), children);
    const isLabel = CAPTION_TAGS.has(node.tag) || part.names.some((name) => /(?:^|[-_])label$/i.test(name));
    // A form control's label says nothing about the text after it.
    const labelsControl =
      isLabel &&
      (node.attributes.for !== undefined ||
        this.page.nodes.slice(id - 1, node.end + 1).some(({ tag }) => tag === 'input'));
    if (
      isLabel &&
      !labelsControl &&
      part.texts === 1 &&
      !part.isCaption &&
      /^=[^#]+$/.test(part.pattern) &&
      node.tag !== 'span'
    ) {
      return { ...part, isCaption: true, caption: part.pattern.slice(1) };
    }
    return part;
  }

  private readText(span: Span, node: PageNode): Part {
    const text = node.text.trim();
    const masked = maskOf(text);
    const pattern = this.recurs(masked) ? masked : sortOf(text);
    const [label, value] = splitCaption(text) ?? [];
    // A label alone is plain from its colon. One before a value has to recur, or it may be part of a title.
    const caption = label && (value === '' || this.recurs(`:${label}`, 0.5)) ? label : '';
    const isCaption = caption !== '' && value === '';
    const shape = mix(hashText(pattern), hashText(caption));
    return {
      ...span,
      tag: TEXT,
      names: [],
      kind: TEXT,
      children: [],
      texts: 1,
      characters: text.length,
      pattern,
      caption,
      isCaption,
      shape,
    };
  }

  private assemble({ start, end }: Span, tag: string, names: readonly string[], children: Part[]): Part {
    const kind = names.length > 0 ? `${tag}.${names.join('.')}` : tag;
    let [texts, characters, shape] = [0, 0, hashText(kind)];
    for (const child of children) {
      texts += child.texts;
      characters += child.characters;
      shape = mix(shape, child.shape);
    }
    const worded = children.filter((child) => child.texts > 0);
    const only = texts === 1 ? worded[0] : undefined;
    // A part that opens with the one label in it, as `<li><b>Size:</b> 20</li>` does, goes by that label.
    const caption = worded.every((child) => child.caption === worded[0].caption)
      ? (worded[0]?.caption ?? '')
      : '';
    return {
      start,
      end,
      tag,
      names,
      kind,
      children,
      texts,
      characters,
      pattern: only?.pattern ?? '',
      caption,
      isCaption: only?.isCaption ?? false,
      shape,
    };
  }

  private namesOf(node: PageNode): readonly string[] {
    const { class: classes = '', itemprop = '', 'data-testid': testId = '' } = node.attributes;
    const written = `${classes} ${itemprop} ${testId}`;
    let names = this.kinds.get(written);
    if (!names) {
      // A name with digits that only one record has is that record's id.
      names = (written.match(/\S+/g) ?? []).filter((name) => !/\d/.test(name) || this.recurs(`.${name}`));
      this.kinds.set(written, (names = [...new Set(names)].toSorted()));
    }
    return names;
  }
}

function marksOf(node: PageNode): string[] {
  if (node.tag !== TEXT) return classesOf(node).map((name) => `.${name}`);
  const text = node.text.trim();
  const label = splitCaption(text)?.[0];
  return [...(text.length <= MAX_PATTERN_LENGTH ? [maskOf(text)] : []), ...(label ? [`:${label}`] : [])];
}

function maskOf(text: string): string {
  return text.length <= MAX_PATTERN_LENGTH ? `=${text.replace(/\p{Nd}(?:[\p{Nd}.,]*\p{Nd})?/gu, '#')}` : '';
}

function sortOf(text: string): string {
  if (!/\p{L}/u.test(text)) return 'figures';
  return text.length > MAX_PATTERN_LENGTH ? 'sentence' : /\p{Nd}/u.test(text) ? 'mixed' : 'words';
}
