import { readFileSync } from 'node:fs';
import { parse } from 'parse5';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../demo/server.ts';
import { workspace } from '../support/cli.ts';
import { FORMULA, hostilePage, MARKUP, OBEYED_BY_TERMINALS } from '../support/hostile.ts';
import { readWorkbook } from '../support/workbook.ts';

const files = { 'old.html': hostilePage(5), 'new.html': hostilePage(6) };

function elementsIn(markup: string) {
  const nodes: any[] = [parse(markup)];
  for (const node of nodes) nodes.push(...(node.childNodes ?? []));
  return nodes.filter(({ tagName }) => tagName);
}

test('no command prints anything that a terminal would obey, or a script for an address', async () => {
  let count = 5;
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(hostilePage(count)),
  );
  onTestFinished(() => site.close());
  const { run } = workspace(files);
  const watch = ['watch', site.url, '--state', 's'];
  await run(watch);
  count++;
  for (const args of [
    watch,
    ['diff', 'old.html', 'new.html'],
    ['diff', 'old.html', 'new.html', '--json'],
    ['collect', site.url, '--delay', '0'],
    ['regions', 'new.html', '--json'],
    ...['table', 'csv', 'json', 'jsonl', 'xml'].map((format) => ['regions', 'new.html', '--format', format]),
  ]) {
    const { out, errors } = await run(args);
    expect(out, args.join(' ')).toContain('img src=x');
    expect(out + errors, args.join(' ')).not.toMatch(OBEYED_BY_TERMINALS);
    expect(out, args.join(' ')).not.toMatch(/java\s*script:/i);
  }
});

test('exports and the report hold it as text', async () => {
  const { run, path } = workspace(files);
  await run(['regions', 'new.html', '-o', 'out.xlsx']);
  expect(readWorkbook(readFileSync(path('out.xlsx')))[1]).toEqual(
    expect.arrayContaining([expect.stringContaining(MARKUP), `${FORMULA} 0`]),
  );
  expect((await run(['regions', 'new.html'])).out).not.toMatch(/(?:^|,)"?[=+@]/m);
  for (const args of [
    ['regions', 'new.html', '--format', 'xml'],
    ['diff', 'old.html', 'new.html', '--format', 'html'],
  ]) {
    const elements = elementsIn((await run(args)).out);
    expect(elements.length).toBeGreaterThan(8);
    expect(
      elements.filter(
        ({ tagName, attrs }) => tagName === 'script' || attrs.some(({ name }: any) => /^on|src/.test(name)),
      ),
    ).toEqual([]);
  }
});
