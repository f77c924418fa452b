// Serves the practice site on loopback, for `npm start` and for the browser tests.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { boardPage, hearingPage } from './board.ts';
import { ABOUT_PAGE, framed } from './frame.ts';
import { pictureOf } from './pictures.ts';
import { listingPage, productPage } from './shop.ts';
import { changeSomething, openingStock, type Stock } from './stock.ts';
import { STYLE } from './style.ts';

export interface Site {
  /** With no slash at the end. */
  url: string;
  close(): Promise<void>;
}

/** As strict as sites come, which shows that Gleaner needs nothing from a page's policy. */
const POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'";

const TYPES: Record<string, string | undefined> = { css: 'text/css', svg: 'image/svg+xml' };

function contentAt({ pathname, searchParams }: URL, stock: Stock): string | undefined {
  const { products, hearings } = stock;
  const [, section, name = ''] = pathname.split('/');
  const product = products.find(({ id }) => id === Number.parseInt(name));
  const hearing = hearings.find(({ docket }) => docket === name);
  if (pathname === '/') return listingPage(stock, Number(searchParams.get('page') ?? 1));
  if (section === 'products') return product && productPage(product, stock.isRedesigned);
  if (section === 'pictures') return product && pictureOf(product);
  if (section === 'board') return name ? hearing && hearingPage(hearing) : boardPage(hearings);
  if (section === 'about') return ABOUT_PAGE;
  return section === 'style.css' ? STYLE : undefined;
}

/** Port 0 takes any that is free. */
export function servePracticeSite(port = 0): Promise<Site> {
  const stock = openingStock();
  return serve((request, response) => {
    const url = new URL(request.url ?? '/', 'http://localhost');
    if (request.method === 'POST') {
      if (url.pathname === '/change') changeSomething(stock);
      if (url.pathname === '/redesign') stock.isRedesigned = !stock.isRedesigned;
      response.writeHead(303, { location: request.headers.referer ?? '/' }).end();
      return;
    }
    const content = contentAt(url, stock);
    const type = (content && TYPES[url.pathname.split('.').at(-1) ?? '']) ?? 'text/html';
    response.writeHead(content ? 200 : 404, {
      'content-type': `${type}; charset=utf-8`,
      'content-security-policy': POLICY,
    });
    response.end(content ?? framed('Not found', '<h1>There is no such page</h1>'));
  }, port);
}

export async function serve(listener: RequestListener, port = 0): Promise<Site> {
  const server = createServer(listener).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
