import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../demo/server.ts';
import { workspace } from '../support/cli.ts';

vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=2048');

const nested = (depth: number): object =>
  depth === 0 ? { name: 'a', rules: 'a' } : { name: 'a', items: 'a', fields: [nested(depth - 1)] };
const wrapperFile = (fields: string) => `{"format": "gleaner-wrapper", "version": 1, "fields": ${fields}}`;

test.each([
  ['larger than 32 MB', 'regions', () => 'x'.repeat(33 << 20)],
  ['more than 500,000 nodes', 'regions', () => '<br>'.repeat(7_000_000)],
  ['more than 500,000 nodes', 'regions', () => '<i>x</i>'.repeat(300_000)],
  ['more than 512 deep', 'regions', () => '<div>'.repeat(6_000_000)],
  ['more than 512 deep', 'regions', () => '<table><td><b>'.repeat(2_000_000)],
  ['nested more than 100 deep', 'extract', () => wrapperFile('['.repeat(1_000_000) + ']'.repeat(1_000_000))],
  ['nested at most 16 deep', 'extract', () => wrapperFile(JSON.stringify([nested(17)]))],
  ['nested more than 100 deep', 'learn', () => `{"examples": ${'['.repeat(100_000)}${']'.repeat(100_000)}}`],
])('input that is "%s" is refused by %s under a 2 GB heap', async (cause, command, content) => {
  const result = await workspace({ input: content() }).run([
    command,
    'input',
    ...(command === 'extract' ? ['input'] : []),
  ]);
  expect(result).toMatchObject({ status: 1, errors: expect.stringContaining(cause) });
});

test('a server that never stops sending is cut off at the limit', async () => {
  const site = await serve((_, response) => {
    const send = () => response.write('<p>'.repeat(100_000));
    response.writeHead(200, { 'content-type': 'text/html' }).on('drain', send);
    send();
  });
  onTestFinished(() => site.close());
  expect((await workspace().run(['regions', site.url])).errors).toContain('larger than 32 MB');
});
