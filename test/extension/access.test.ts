import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { identify } from '../../src/extension/background/senders.ts';
import { unreadableReasonForUrl } from '../../src/extension/ui/tab/unreadable-reason.ts';

test.each(['chrome', 'firefox'])('the %s build reaches no page until it is asked to', (browser) => {
  const manifest = JSON.parse(readFileSync(`dist/${browser}/manifest.json`, 'utf8'));
  expect(manifest.permissions).toEqual(expect.arrayContaining(['activeTab', 'scripting']));
  expect(manifest.permissions).not.toContain('tabs');
  for (const key of ['host_permissions', 'content_scripts', 'web_accessible_resources'])
    expect(manifest).not.toHaveProperty(key);
  expect(manifest.commands).toHaveProperty('_execute_action.suggested_key');
});

test('a sender is known by what the browser says of it', () => {
  const own = { id: 'me', root: 'chrome-extension://me/' };
  const tab: any = { id: 1 };
  expect(identify({ id: 'me', url: 'chrome-extension://me/popup.html' }, own)?.kind).toBe('view');
  expect(
    identify({ id: 'me', url: 'https://a.test/?chrome-extension://me/', tab, frameId: 0 }, own)?.kind,
  ).toBe('content');
  expect(identify({ id: 'me', url: 'https://a.test/', tab, frameId: 3 }, own)).toBeUndefined();
  expect(identify({ id: 'other', url: 'chrome-extension://me/popup.html' }, own)).toBeUndefined();
});

test.each([
  ['chrome://settings/', 'browser-page'],
  ['https://chromewebstore.google.com/detail/x', 'store'],
  ['https://a.test/report.PDF?page=2', 'pdf'],
  ['file:///home/a.html', 'local-file'],
  [undefined, 'no-access'],
])('%s is out of reach as %s', (url, obstacle) => {
  expect(unreadableReasonForUrl(url)).toBe(obstacle);
});
