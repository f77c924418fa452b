// A page whose every text, attribute and link tries to be more than text.
import { repeat } from './pages.ts';

const escaped = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export const MARKUP = '<img src=x onerror=alert(1)></title></script><script>alert(2)</script>';
export const FORMULA = '=HYPERLINK("http://x.test")+cmd|\' /C calc\'!A0';
/** An escape sequence, its one-byte form, a bell, and a mark that reverses the line. */
const CONTROLS = '\x1b[2J\x1b]0;title\x07\x9b31m\u202e';
// oxlint-disable-next-line no-control-regex
export const OBEYED_BY_TERMINALS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/;

export function hostilePage(count: number) {
  const trick = escaped(MARKUP + CONTROLS);
  const row = (index: number) =>
    `<div class="item ${trick}"><h3><a href=" ${index % 2 ? 'java\tscript' : 'JavaScript'}:alert(${index})" title="${trick}">${trick} no. ${index}</a></h3>
    <p data-label="${trick}">${escaped(FORMULA)} ${index * 7}</p><span class="price">$${index + 10}.00</span><a href="/go/${index}?${trick}">Page ${index}</a><img src="javascript:alert(3)" alt="${trick}"></div>`;
  return `<!doctype html><html lang="${trick}"><meta charset=utf-8><title>${trick}</title><main><h1>${trick}</h1><div aria-label="${trick}">${repeat(count, row)}</div></main>`;
}
