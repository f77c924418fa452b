// Draws boxes around spans of the page. Only those near the viewport exist, so a list's length costs nothing.
import { sampleEvenly } from '../../core/iterables.ts';
import { enclose, intersect } from '../../core/page/boxes.ts';
import type { Box, Extent } from '../../core/page/page.ts';
import type { Geometry } from './geometry.ts';
import { element, type Overlay } from './overlay.ts';

export interface Outline {
  /** A class in `overlay.css`. */
  style: 'record' | 'proposed' | 'other' | 'ancillary' | 'value' | 'lookalike' | 'spotlight';
  spans: readonly (Extent | undefined)[];
  /** With a label, one box goes around all the spans. Without, each gets its own. */
  label?: string;
  isNumbered?: boolean;
  onClick?: () => void;
}

interface Shape {
  box: Box;
  outline: Outline;
  text: string;
}

/** Enough spans to find the edges of a list. */
const EDGE_SAMPLE_SIZE = 40;

/** In pixels. A number would cover the text of a lower record, so it stands beside it if there is room. */
const MIN_HEIGHT_FOR_BADGE = 44;
const BADGE_WIDTH = 30;

/** Keeps the outline of a whole region off its outermost letters. */
const PADDING = 4;

/** Boxes this far outside the viewport are drawn too, so that they are there when a scroll arrives. */
const MARGIN = 400;

export class Outlines {
  private readonly canvas = element('div', 'outlines');
  private geometry: Geometry | undefined;
  private outlines: readonly Outline[] = [];
  private shapes: Shape[] = [];

  constructor(private readonly overlay: Overlay) {
    overlay.layer.append(this.canvas);
    overlay.onPaint(() => this.paint());
    this.canvas.addEventListener('click', (event) => {
      event.stopPropagation();
      const index = [...this.canvas.children].findIndex((child) => child.contains(event.target as Node));
      this.shapes[index]?.outline.onClick?.();
    });
  }

  show(geometry: Geometry, outlines: readonly Outline[]): void {
    [this.geometry, this.outlines] = [geometry, outlines];
    this.overlay.repaint();
  }

  /** Measures everything before it moves anything, so that the page is laid out once. */
  private paint(): void {
    const { geometry, canvas } = this;
    if (!geometry) return;
    const origin = canvas.getBoundingClientRect();
    const width = Math.min(innerWidth, document.documentElement.clientWidth || innerWidth);
    const area = { x: 0, y: -MARGIN, width, height: innerHeight + 2 * MARGIN };
    this.shapes = this.outlines.flatMap((outline) => shapesOf(geometry, outline, area));
    while (canvas.children.length > this.shapes.length) canvas.lastChild?.remove();
    for (const [index, { box, outline, text }] of this.shapes.entries()) {
      const drawn =
        (canvas.children[index] as HTMLElement | undefined) ?? canvas.appendChild(element('div', ''));
      const isLow = box.height < MIN_HEIGHT_FOR_BADGE;
      drawn.className = `box ${outline.style}${isLow ? (box.x >= BADGE_WIDTH ? ' low' : ' low at-edge') : ''}`;
      drawn.style.cssText = `left:${box.x - origin.x}px;top:${box.y - origin.y}px;width:${box.width}px;height:${box.height}px`;
      if (drawn.textContent !== text) drawn.replaceChildren(...(text ? [element('span', 'tag', text)] : []));
    }
  }
}

function shapesOf(geometry: Geometry, outline: Outline, area: Box): Shape[] {
  const boxOf = (span: Extent | undefined): Box | undefined => span && geometry.boxOf(span);
  const shape = (whole: Box | undefined, text: string): Shape[] => {
    const box = whole && intersect(whole, area);
    return box ? [{ box, outline, text }] : [];
  };
  const { spans, label, isNumbered } = outline;
  if (label !== undefined) {
    const edges = sampleEvenly(spans, EDGE_SAMPLE_SIZE).flatMap((span) => boxOf(span) ?? []);
    return edges.length > 0 ? shape(padded(enclose(edges)), label) : [];
  }
  return geometry
    .near(spans, area.y)
    .flatMap((index) => shape(boxOf(spans[index]), isNumbered ? String(index + 1) : ''));
}

function padded({ x, y, width, height }: Box): Box {
  return { x: x - PADDING, y: y - PADDING, width: width + 2 * PADDING, height: height + 2 * PADDING };
}
