// A wrapper's life: it is learned from one record, sees a price change, and is repaired after a redesign.
import { diff, extract, learn, readPage, readWrapper, repair, verify, writeWrapper } from 'gleaner';

const names = ['Morning mug', 'Wool throw', 'Bud vase', 'Reading lamp', 'Soup bowl'];
const shop = (card, prices) =>
  readPage(`<h1>Shop</h1><main>${names.map((name, index) => card(name, prices[index])).join('')}</main>`);
const oldCard = (name, price) =>
  `<div class="product"><h2>${name}</h2><p class="price">€${price}.00</p></div>`;
const newCard = (name, price) =>
  `<section class="x1"><b class="x2">€${price}.00</b> <em class="x3">${name}</em></section>`;

const monday = shop(oldCard, [14, 49, 29, 85, 18]);
const learned = learn([{ page: monday, data: { items: [{ name: 'Morning mug', price: '€14.00' }] } }]);
const wrapper = readWrapper(writeWrapper(learned));

const tuesday = shop(oldCard, [14, 39, 29, 85, 18]);
console.log(diff(monday, tuesday, { wrapper }).summary.details[0]);

const friday = shop(newCard, [14, 39, 29, 85, 18]);
console.log('healthy:', verify(wrapper, friday).healthy);
const mended = repair(wrapper, [friday]);
console.log(mended.status, JSON.stringify(extract(mended.wrapper, friday).data.items[1]));
