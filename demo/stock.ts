// The practice site's invented content.

export type Shape = 'mug' | 'bowl' | 'vase' | 'throw' | 'lamp' | 'bottle';

export interface Product {
  id: number;
  name: string;
  maker: string;
  shape: Shape;
  hue: number;
  price: number;
  oldPrice?: number;
  rating?: number;
  isInStock: boolean;
  materials: string[];
  weight: number;
}

export interface Hearing {
  docket: string;
  subject: string;
  date: string;
  time: string;
  room: string;
}

export interface Stock {
  isRedesigned: boolean;
  products: Product[];
  hearings: Hearing[];
  /** How many times "Change something" has been pressed. */
  changes: number;
}

const KINDS: readonly (readonly [Shape, string[], number, string[]])[] = [
  [
    'mug',
    ['Morning mug', 'Espresso cup', 'Tall latte mug', 'Camp mug', 'Tea beaker', 'Cocoa mug'],
    14,
    ['Stoneware', 'Ash glaze'],
  ],
  [
    'throw',
    ['Wool throw', 'Linen tablecloth', 'Picnic blanket', 'Waffle towel', 'Mohair shawl', 'Cot quilt'],
    49,
    ['Wool', 'Linen', 'Cotton'],
  ],
  [
    'vase',
    ['Bud vase', 'Meadow vase', 'Floor vase', 'Tulip jar', 'Ribbed urn', 'Posy pot'],
    29,
    ['Earthenware'],
  ],
  [
    'lamp',
    ['Reading lamp', 'Bedside lamp', 'Paper lantern', 'Desk light', 'Hall lamp', 'Night light'],
    85,
    ['Oak', 'Paper', 'Brass'],
  ],
  [
    'bowl',
    ['Soup bowl', 'Salad bowl', 'Noodle bowl', 'Salt dish', 'Mixing bowl', 'Berry colander'],
    18,
    ['Porcelain', 'Tin glaze'],
  ],
  [
    'bottle',
    ['Oil bottle', 'Water carafe', 'Vinegar cruet', 'Cordial flask', 'Milk jug', 'Syrup pourer'],
    22,
    ['Glass', 'Cork'],
  ],
];

const MAKERS = ['Harrow & Finch', 'Atelier Zoë', 'Nordvik Studio', 'Kiln Eleven', 'Marsh Lane Works'];
const HUES = [18, 205, 150, 42, 345, 265, 95];

const SUBJECTS = [
  'Dredging of the inner harbour',
  'Footbridge over Mill Race',
  'Late licence for the Anchor Inn',
  'Felling of two limes on Church Walk',
  'Solar panels on the Corn Exchange',
  'Parking charges in Quay Street',
  'Allotments at Tanner’s Field',
  'Change of use for the old ropeworks',
  'Night ferry timetable',
  'Flood wall at Heron Reach',
];

function productAt(index: number): Product {
  const [shape, names, base, materials] = KINDS[index % KINDS.length];
  const round = Math.floor(index / KINDS.length);
  const price = base + round * 3 + (index % 4 === 2 ? 0.5 : 0);
  return {
    id: 101 + index,
    name: names[round],
    maker: MAKERS[(index * 3) % MAKERS.length],
    shape,
    hue: HUES[index % HUES.length],
    price,
    oldPrice: index % 7 === 2 ? Math.round(price * 1.3) : undefined,
    rating: index % 5 === 4 ? undefined : (38 + ((index * 7) % 13)) / 10,
    isInStock: index % 9 !== 5,
    materials: materials.slice(0, 1 + (index % 5)),
    weight: 180 + ((index * 137) % 900),
  };
}

export function openingStock(): Stock {
  return {
    changes: 0,
    isRedesigned: false,
    products: Array.from({ length: KINDS.length * KINDS[0][1].length }, (_, index) => productAt(index)),
    hearings: SUBJECTS.map((subject, index) => ({
      docket: `24-${112 + index}`,
      subject,
      date: `${3 + index * 2} March 2027`,
      time: ['10:00', '11:30', '14:00'][index % 3],
      room: index % 4 === 1 ? 'Reading Room' : 'Council Chamber',
    })),
  };
}

const SPARE_SUBJECTS = [
  'Moorings for houseboats',
  'Market hours in winter',
  'Dredging at the ferry steps',
  'A bandstand for the green',
];

/** Each press cuts a price and moves a hearing. Every second one also sells something out, and lists and drops a hearing. */
export function changeSomething(stock: Stock): void {
  const { products, hearings } = stock;
  const step = stock.changes++;
  const reduced = products[(1 + step * 5) % 12];
  reduced.price = Math.max(5, reduced.price - 10);
  const moved = hearings[(3 + step) % hearings.length];
  moved.time = moved.time === '14:00' ? '10:00' : '14:00';
  if (step % 2 === 0) return;
  const sold = products[(step * 7) % 12];
  sold.isInStock = !sold.isInStock;
  hearings.shift();
  hearings.push({
    docket: `24-${130 + step}`,
    subject: SPARE_SUBJECTS[(step >> 1) % SPARE_SUBJECTS.length],
    date: `${step % 28} April 2027`,
    time: '10:00',
    room: 'Council Chamber',
  });
}

export const euros = (amount: number): string => `€${amount.toFixed(2)}`;
export const stockOf = ({ isInStock }: Product): string => (isInStock ? 'In stock' : 'Sold out');
