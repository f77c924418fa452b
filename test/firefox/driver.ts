// Drives the Firefox build. Its popup is no page that can be driven, so it is read from an extension tab.
import { execSync } from 'node:child_process';
import { resolve } from 'node:path';
import puppeteer from 'puppeteer-core';

const ID = 'gleaner@gleaner.invalid';
const UUID = '0d1e2a3e-0000-4000-8000-000000000001';

function findFirefox() {
  try {
    return (
      process.env.GLEANER_FIREFOX ??
      execSync('command -v firefox-esr || command -v firefox', { encoding: 'utf8' }).trim()
    );
  } catch {
    throw new Error('These tests need Firefox. Install it, or set GLEANER_FIREFOX to its path.');
  }
}

export async function launchFirefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    args: ['--remote-allow-system-access'],
    extraPrefsFirefox: {
      'extensions.webextOptionalPermissionPrompts': false,
      'extensions.webextensions.uuids': JSON.stringify({ [ID]: UUID }),
      // Every name resolves to this machine, so nothing can leave it.
      'network.dns.forceResolve': '127.0.0.1',
    },
  });
  await browser.installExtension(resolve('dist/firefox'));
  const send = (method: string, parameters: object) =>
    (browser as any).connection.send(method, parameters).then(({ result }: any) => result);

  const inside = await browser.newPage();
  await send('browsingContext.navigate', {
    context: (inside.mainFrame() as any)._id,
    url: `moz-extension://${UUID}/manifest.json`,
    wait: 'complete',
  });

  async function pressToolbarButton() {
    const [{ context }] = (await send('browsingContext.getTree', { 'moz:scope': 'chrome' })).contexts;
    const expression = `ChromeUtils.importESModule('resource://gre/modules/ExtensionParent.sys.mjs').ExtensionParent.apiManager.global
      .browserActionFor(WebExtensionPolicy.getByID('${ID}').extension).triggerAction(window)`;
    await send('script.evaluate', { target: { context }, awaitPromise: true, expression });
  }

  const popupText = () =>
    inside.evaluate(`browser.extension.getViews({ type: 'popup' })[0]?.document.body?.textContent ?? ''`);
  return { browser, inside, pressToolbarButton, popupText };
}
