import { framed } from './frame.ts';
import { redesignedList, redesignedProduct } from './redesign.ts';
import { euros, stockOf, type Product, type Stock } from './stock.ts';

const PAGE_SIZE = 12;

function priceOf({ price, oldPrice }: Product): string {
  return `<span class="price">${euros(price)}</span> ${oldPrice ? `<del class="old-price">${euros(oldPrice)}</del>` : ''}`;
}

function card(product: Product): string {
  const { id, name, maker, rating } = product;
  return `<li class="product">
    <img src="/pictures/${id}.svg" alt="" width="240" height="140">
    <h2><a href="/products/${id}">${name}</a></h2>
    <p class="brand-name">${maker}</p>
    <p class="offer">${priceOf(product)}</p>
    <p class="facts"><span class="stock">${stockOf(product)}</span> ${rating ? `<span class="rating">${rating.toFixed(1)}</span>` : ''}</p>
  </li>`;
}

function pager(page: number, pageCount: number): string {
  const numbers = Array.from({ length: pageCount }, (_, index) => index + 1);
  const links = numbers.map((number) =>
    number === page ? `<b aria-current="page">${number}</b>` : `<a href="/?page=${number}">${number}</a>`,
  );
  return `<nav class="pager">${links.join(' ')} ${page < pageCount ? `<a rel="next" href="/?page=${page + 1}">Next</a>` : ''}</nav>`;
}

export function listingPage({ products, isRedesigned }: Stock, page: number): string | undefined {
  const shown = products.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  if (shown.length === 0) return undefined;
  return framed(
    'Homeware',
    `<h1>Homeware</h1>
    <p class="lead">Click Gleaner's button in the toolbar to turn these products into a table.</p>
    ${isRedesigned ? redesignedList(shown) : `<ul class="products">${shown.map(card).join('')}</ul>`}
    ${pager(page, Math.ceil(products.length / PAGE_SIZE))}`,
  );
}

export function productPage(product: Product, isRedesigned: boolean): string {
  const { id, name, maker, materials, weight } = product;
  const description = `Made in small batches by ${maker}, so that no ${name.toLowerCase()} is quite like the next.`;
  if (isRedesigned) return framed(name, redesignedProduct(product, description));
  return framed(
    name,
    `<article class="detail">
      <img src="/pictures/${id}.svg" alt="" width="480" height="280">
      <div>
        <h1>${name}</h1>
        <p class="offer">${priceOf(product)}</p>
        <p class="stock">${stockOf(product)}</p>
        <p class="description">${description}</p>
        <table class="specification">
          <tr><th>Item number</th><td>MB-0${id}</td></tr>
          <tr><th>Maker</th><td>${maker}</td></tr>
          <tr><th>Materials</th><td>${materials.map((material) => `<span>${material}</span>`).join(', ')}</td></tr>
          <tr><th>Weight</th><td>${weight} g</td></tr>
        </table>
      </div>
    </article>`,
  );
}
