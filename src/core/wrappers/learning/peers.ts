// How much an unlabelled range looks like one more item of a list.
import { hashText, mix } from '../../hash.ts';
import { countBelow, getOrCompute } from '../../iterables.ts';
import { NO_NODE, type NodeId } from '../../page/page.ts';
import { sketchSimilarity, type Sketch, computeSketch } from '../../page/sketches.ts';
import { firstClassOf } from '../../page/tree.ts';
import { Kind } from '../../page/words.ts';
import { holds, meets, type Range, type Tokens } from '../tokens.ts';
import { trimmed } from './occurrences.ts';

interface Place {
  /** The hash of the tags above it. */
  path: number;
  /** The sidebar, carousel or the like that it is in, if any. */
  apart: NodeId;
}

interface Looks extends Place {
  sketch: Sketch;
  classes: string;
  /** How many of the labelled values' classes it has. */
  marked: number;
  /** What its parent holds. */
  family: Range;
  text: Range;
  hasContent: boolean;
}

/** What a labelled item, or a certain peer, is worth. A stranger costs as much. */
const FULL_GAIN = 0.5;

/** A record's likeness, from 0 to 1, plus these, less the threshold, is its gain. */
const SAME_PATH = 0.4;
const SAME_FAMILY = 0.25;
const SAME_CLASS = 0.35;
const RIGHT_AFTER_TWIN = 0.5;
const SET_APART = -0.6;
const THRESHOLD = 1.1;

/** An item follows another directly if at most this many words lie between them, as in a small heading. */
const MAX_WORDS_BETWEEN = 8;

const APART =
  /side-?bar|aside|related|recommend|similar|recent|popular|trending|carousel|slider|footer|\bnav/i;

/** The user may have labelled all of a short list of values, so one more is only just welcome. */
const NEXT_VALUE_GAIN = 0.1;

const MAX_SEARCHED_NODES = 300;

/** So many labelled items show what the rest are like. */
const MAX_MODELS = 4;

export class Peers {
  private readonly looks = new Map<number, Looks>();
  private readonly places = new Map<NodeId, Place>();
  private readonly suggestedStarts: number[];
  /** The classes around the labelled values. */
  private readonly marks: string[];

  constructor(
    private readonly tokens: Tokens,
    private readonly suggested: readonly Range[],
    values: readonly Range[],
  ) {
    const { nodes } = tokens.page;
    const classed = values.flatMap((value) => {
      const host = tokens.around(value);
      return [nodes[host], nodes[nodes[host].parent]].find((node) => node?.attributes.class) ?? [];
    });
    this.marks = [...new Set(classed.map(firstClassOf))].filter(Boolean);
    this.suggestedStarts = suggested.map(({ start }) => start);
  }

  /** The total gain of some items, of which `labelled` are known to be right. */
  gainOf(items: readonly Range[], labelled: readonly Range[], isPlain: boolean): number {
    const models = labelled.slice(0, MAX_MODELS).map((item) => this.looksOf(item));
    const known = new Set(labelled);
    let total = 0;
    let previous: Looks | undefined;
    for (const item of items) {
      const looks = this.looksOf(item);
      if (!looks.hasContent) continue;
      const gain = known.has(item)
        ? FULL_GAIN
        : isPlain
          ? this.valueGain(looks, models, previous)
          : this.recordGain(looks, models, previous);
      previous = gain > 0 ? looks : undefined;
      total += gain;
    }
    return isPlain ? Math.min(total, labelled.length * FULL_GAIN + NEXT_VALUE_GAIN / 2) : total;
  }

  private recordGain(looks: Looks, models: readonly Looks[], previous: Looks | undefined): number {
    const index = countBelow(this.suggestedStarts, looks.text.start + 1) - 1;
    const suggestion = this.suggested[index];
    const isSuggested =
      suggestion !== undefined &&
      meets(suggestion, looks.text) &&
      holds(looks.text, trimmed(this.tokens, suggestion));
    if (isSuggested && !(this.suggested[index + 1]?.start < looks.text.end)) return FULL_GAIN;
    const isRightAfterTwin =
      looks.classes !== '' &&
      looks.classes === previous?.classes &&
      this.wordsBetween(previous, looks) <= MAX_WORDS_BETWEEN;
    const gains = models.map(
      (model) =>
        this.likenessOf(looks, model) +
        (looks.path === model.path ? SAME_PATH : 0) +
        (holds(model.family, looks.text) ? SAME_FAMILY : 0) +
        (looks.classes === model.classes ? SAME_CLASS * (model.classes ? 1 : 0.3) : 0) +
        (isRightAfterTwin ? RIGHT_AFTER_TWIN : 0) +
        (looks.apart !== model.apart ? SET_APART : 0) -
        THRESHOLD,
    );
    return Math.max(-FULL_GAIN, Math.min(FULL_GAIN, Math.max(...gains)));
  }

  /** Having the labelled fields makes a record of one that is otherwise unlike, and lacking them all unmakes one. */
  private likenessOf(looks: Looks, model: Looks): number {
    const overall = sketchSimilarity(looks.sketch, model.sketch);
    if (model.marked === 0) return overall;
    return looks.marked === 0
      ? overall / 2
      : Math.max(overall, (overall + 2 * Math.min(1, looks.marked / model.marked)) / 3);
  }

  /** A further value belongs if it is marked up alike, and only a separator lies between it and the last. */
  private valueGain(looks: Looks, models: readonly Looks[], previous: Looks | undefined): number {
    const isAlike = models.some((model) => looks.path === model.path && looks.classes === model.classes);
    const between =
      previous && holds(previous.family, looks.text) ? this.wordsBetween(previous, looks) : Infinity;
    return !isAlike
      ? -FULL_GAIN
      : between <= 1
        ? NEXT_VALUE_GAIN
        : -NEXT_VALUE_GAIN * (looks.classes ? 1 : 3);
  }

  private wordsBetween(before: Looks, after: Looks): number {
    let words = 0;
    for (let index = before.text.end; index < after.text.start && words <= MAX_WORDS_BETWEEN; index++)
      words += Number(this.tokens.kinds[index] === Kind.word);
    return words;
  }

  private looksOf(item: Range): Looks {
    return getOrCompute(this.looks, item.start * (this.tokens.count + 1) + item.end, () => {
      const { tokens } = this;
      const extent = tokens.extentOf(item);
      const root = tokens.page.nodes[extent.start];
      const text = trimmed(tokens, item);
      const inner = tokens.page.nodes.slice(
        extent.start,
        Math.min(extent.end, extent.start + MAX_SEARCHED_NODES),
      );
      return {
        sketch: computeSketch(tokens.page, extent),
        ...this.placeOf(root.parent),
        classes: firstClassOf(root),
        marked: this.marks.filter((mark) => inner.some(({ attributes }) => attributes.class?.includes(mark)))
          .length,
        family: tokens.inside(root.parent),
        text,
        hasContent:
          text.start < text.end && (tokens.isText(text.start) || tokens.kinds[text.start] === Kind.open),
      };
    });
  }

  private placeOf(id: NodeId): Place {
    return getOrCompute(this.places, id, () => {
      const { nodes } = this.tokens.page;
      const place = { path: 0, apart: NO_NODE };
      for (let each = id; each !== NO_NODE; each = nodes[each].parent) {
        const { tag, attributes, end } = nodes[each];
        place.path = mix(place.path, hashText(tag));
        if (end - each < nodes.length / 2 && APART.test(`${tag} ${attributes.class} ${attributes.id}`))
          place.apart = each;
      }
      return place;
    });
  }
}
