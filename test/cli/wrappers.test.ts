import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { card, framed, repeat } from '../support/pages.ts';

const labelsWith = (item: object) =>
  JSON.stringify({ examples: [{ page: 'a.html', data: { items: [item] } }] });
const FILES = {
  'a.html': framed(repeat(4, (index) => card(index))),
  'b.html': framed(repeat(3, (index) => card(index + 4))),
  'none.html': '<p>Nothing',
  'labels.json': `\ufeff${labelsWith({ name: 'Linen shirt', price: '$10.50', link_url: '/p/0' })}`,
};

test('a learned wrapper extracts another page, and says when it finds nothing', async () => {
  const { run } = workspace(FILES);
  expect((await run(['learn', 'labels.json', '-o', 'w.json'])).status).toBe(0);
  const { status, lines } = await run(['extract', 'w.json', 'b.html', 'none.html', '--json']);
  expect(lines[0]).toMatchObject({
    page: 'b.html',
    healthy: true,
    data: { items: [{ name: 'Brass lamp', price: '$14.50', link_url: '/p/4' }, {}, {}] },
  });
  expect([status, lines[1].healthy, lines[1].data]).toEqual([1, false, { items: [] }]);
  expect((await run(['extract', 'w.json', 'b.html'])).out).toContain(
    'name,price,link_url\r\nBrass lamp,$14.50,/p/4\r\n',
  );
});

test('a wrong label writes no wrapper, and a wrong file is named', async () => {
  const { run, path } = workspace({ ...FILES, 'labels.json': labelsWith({ price: '$10.55' }) });
  expect(await run(['learn', 'labels.json', '-o', 'w.json'])).toMatchObject({
    status: 1,
    errors: expect.stringMatching(/"items.price".*a\.html.*nearest text is "\$10.50"/),
  });
  expect(existsSync(path('w.json'))).toBe(false);
  expect((await run(['extract', 'labels.json', 'a.html'])).errors).toContain(
    'labels.json: It is not a Gleaner wrapper',
  );
});
