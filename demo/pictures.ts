import type { Product, Shape } from './stock.ts';

/** The body of each shape, and a lighter detail on it. */
const DRAWINGS: Record<Shape, [body: string, detail: string]> = {
  mug: [
    'M88 48h56v10h8a17 17 0 010 34h-8v6q0 14-14 14h-28q-14 0-14-14zm56 18v18h8a9 9 0 000-18z',
    'M88 48h56v12H88z',
  ],
  bowl: ['M72 66h96q-2 32-30 41v5h-36v-5q-28-9-30-41z', 'M72 66h96l-2 10H74z'],
  vase: ['M108 28h24q-5 20 6 32 20 24-2 52h-32q-22-28-2-52 11-12 6-32z', 'M94 76h52l1 9H93z'],
  throw: ['M78 54h78a10 10 0 010 20 10 10 0 010 19 10 10 0 010 19H78z', 'M92 54h8v58h-8zm14 0h3v58h-3z'],
  lamp: ['M117 70h6v34q15 1 15 8h-36q0-7 15-8z', 'M104 26h32l16 46H88z'],
  bottle: [
    'M114 30h12v22q14 8 14 22v32q0 6-6 6h-28q-6 0-6-6V74q0-14 14-22z',
    'M113 22h14v10h-14zm-13 58h40v18h-40z',
  ],
};

export function pictureOf({ shape, hue }: Product): string {
  const [body, detail] = DRAWINGS[shape];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 240 140">
    <path d="M0 0h240v140H0z" fill="hsl(${hue} 38% 91%)"/><path d="M0 112h240v28H0z" fill="hsl(${hue} 30% 85%)"/>
    <path d="${body}" fill="hsl(${hue} 36% 46%)" fill-rule="evenodd"/><path d="${detail}" fill="hsl(${hue} 48% 72%)"/>
  </svg>`;
}
