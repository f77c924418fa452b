import { resolve } from 'node:path';
import { crx, type CrxPlugin } from '@crxjs/vite-plugin';
import { defineConfig, type UserConfig } from 'vite';
import { bundleAsText } from './scripts/build/bundle-as-text.ts';
import { englishMessages } from './scripts/build/english-messages.ts';
import { type Browser, manifestFor, SIDE_PANEL } from './scripts/build/manifest.ts';

/** crxjs would let every site fetch the content script, which tells the site that Gleaner is installed. */
const noWebAccessibleResources: CrxPlugin = {
  name: 'no-web-accessible-resources',
  enforce: 'post',
  renderCrxManifest(manifest) {
    delete manifest.web_accessible_resources;
    return manifest;
  },
};

/**
 * The workbook writer zips large sheets in `blob:` workers, which Firefox blocks without an error, so it never answers.
 * Exports run in a worker of their own anyway. https://bugzilla.mozilla.org/show_bug.cgi?id=1294996
 */
const ZIP_IN_PLACE = {
  find: '../zip/zipToArrayBuffer.js',
  replacement: resolve('scripts/build/zip-in-place.ts'),
};

function extension(browser: Browser): UserConfig {
  return {
    plugins: [crx({ manifest: manifestFor(browser), browser }), englishMessages(), noWebAccessibleResources],
    resolve: { alias: [ZIP_IN_PLACE] },
    worker: { format: 'es' },
    build: { outDir: `dist/${browser}`, modulePreload: false, rolldownOptions: { input: [SIDE_PANEL] } },
  };
}

/** The CSS libraries are dozens of small files, which Node takes a tenth of a short run to load one by one. */
const BUNDLED =
  /^(?:postcss|media-query-|css-select|css-what|nth-check|boolbase|dom(?:utils|handler|elementtype|-serializer))/;

function program(outDir: string, input: Record<string, string>): UserConfig {
  return {
    publicDir: false,
    plugins: [bundleAsText()],
    ssr: { noExternal: BUNDLED },
    build: {
      ssr: true,
      target: 'node20',
      license: { fileName: 'licenses.md' },
      outDir,
      rolldownOptions: { input },
    },
  };
}

export default defineConfig(({ mode }) => {
  if (mode === 'node') return program('dist/node', { cli: 'src/cli/bin/main.ts', index: 'src/index.ts' });
  if (mode === 'tools') {
    return program('dist/tools', {
      bench: 'bench/main.ts',
      fit: 'bench/fit.ts',
      start: 'scripts/start.ts',
      package: 'scripts/package.ts',
      'get-browser': 'scripts/get-browser.ts',
    });
  }
  return extension(mode === 'firefox' ? 'firefox' : 'chrome');
});
