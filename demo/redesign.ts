// The shop after its redesign: other elements, names, order and labels for the same data.
import { euros, stockOf, type Product } from './stock.ts';

function amountOf({ price, oldPrice }: Product): string {
  return `${oldPrice ? `<s class="x-w">${euros(oldPrice)}</s> ` : ''}<strong class="x-n">${euros(price)}</strong>`;
}

export function redesignedList(products: readonly Product[]): string {
  const rows = products.map(
    (product) => `<div class="x-r">
      <img src="/pictures/${product.id}.svg" alt="" width="96" height="56">
      <div class="x-t"><small>${product.maker}</small><a href="/products/${product.id}"><b>${product.name}</b></a></div>
      <div class="x-s">${product.rating ? `<i>${product.rating.toFixed(1)}</i>` : ''}</div>
      <div class="x-a"><em>${stockOf(product)}</em></div>
      <div class="x-p">${amountOf(product)}</div>
    </div>`,
  );
  return `<section class="x-l">${rows.join('')}</section>`;
}

export function redesignedProduct(product: Product, description: string): string {
  const { id, name, maker, materials, weight } = product;
  return `<section class="x-d">
    <div>
      <h1 class="x-h">${name}</h1>
      <dl>
        <dt>Weighs</dt><dd>${weight} g</dd>
        <dt>Made by</dt><dd>${maker}</dd>
        <dt>Item no.</dt><dd>MB-0${id}</dd>
        <dt>Material</dt><dd>${materials.map((material) => `<i>${material}</i>`).join(' / ')}</dd>
      </dl>
      <div class="x-b">${description}</div>
      <div class="x-p"><em>${stockOf(product)}</em> ${amountOf(product)}</div>
    </div>
    <img src="/pictures/${id}.svg" alt="" width="480" height="280">
  </section>`;
}
