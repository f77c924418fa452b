// Reads the values that an element carries in its attributes, as opposed to the text that it shows.

import { imageOf, isImage, isLink, linkOf } from './addresses.ts';
import type { NodeId, Page, PageNode } from './page.ts';
import { isRating, readRating } from './ratings.ts';

export const CARRIED_TYPES = ['link', 'image', 'rating'] as const;
export type CarriedType = (typeof CARRIED_TYPES)[number];

interface Carrier {
  holds: (node: PageNode) => boolean;
  read: (page: Page, id: NodeId) => string;
}

export const CARRIERS: Record<CarriedType, Carrier> = {
  link: { holds: isLink, read: linkOf },
  image: { holds: isImage, read: imageOf },
  rating: { holds: isRating, read: ({ nodes }, id) => readRating(nodes[id]) },
};
