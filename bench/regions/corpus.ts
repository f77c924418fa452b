// Reads a folder of labelled pages; `docs/benchmarks.md` describes the layout.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { readPage } from '../../src/capture/html.ts';
import { Chromium } from '../../src/cli/browser/chromium.ts';
import inPage from '../../src/cli/browser/in-page.ts?bundle';
import type { Page } from '../../src/core/page/page.ts';
import { parsePage } from '../../src/core/page/schema.ts';
import { readCases } from '../cases.ts';

const RegionSchema = v.object({
  records: v.array(v.string()),
  fields: v.optional(v.array(v.record(v.string(), v.nullable(v.string())))),
});

const TruthSchema = v.object({
  url: v.nullish(v.string()),
  tags: v.optional(v.array(v.string())),
  regions: v.array(RegionSchema),
  /** Lists that are neither wanted nor wrong, such as related articles. */
  optional: v.optional(v.array(RegionSchema), []),
});

export type Truth = v.InferOutput<typeof TruthSchema>;

export interface LabelledHtml {
  id: string;
  /** Pages of one site are never on both sides of a cross-validation split. */
  site: string;
  html: string;
  truth: Truth;
  /** A second page of the site, and its no-results page. */
  other?: string;
  empty?: string;
}

export interface LabelledPage extends LabelledHtml {
  page: Page;
}

export function readCorpus(folder: string): LabelledHtml[] {
  return readCases(folder, 'regions', TruthSchema).map((each) => ({
    id: each.id,
    site: each.id.split('-')[0],
    html: each.html('page.html'),
    truth: each.truth,
    other: each.files.includes('other.html.gz') ? each.html('other.html') : undefined,
    empty: each.files.includes('empty.html.gz') ? each.html('empty.html') : undefined,
  }));
}

export function fromHtml(cases: readonly LabelledHtml[]): LabelledPage[] {
  return cases.map((each) => ({ ...each, page: readPage(each.html, { url: each.truth.url ?? undefined }) }));
}

/** Rendering is the slow part of a run, so captures are kept until the page or the capture code changes. */
export async function rendered(cases: readonly LabelledHtml[], wantsLooks = false): Promise<LabelledPage[]> {
  const cache = join(tmpdir(), 'gleaner-bench');
  mkdirSync(cache, { recursive: true });
  const renderer = new Chromium();
  const pages: LabelledPage[] = [];
  try {
    for (const each of cases) {
      const file = join(
        cache,
        `${createHash('sha256').update(inPage).update(each.html).update(String(wantsLooks)).digest('hex')}.json.gz`,
      );
      if (!existsSync(file)) {
        const { page } = await renderer.renderSaved(
          each.html,
          undefined,
          each.truth.url ?? undefined,
          wantsLooks,
        );
        writeFileSync(file, gzipSync(JSON.stringify(page)));
      }
      pages.push({ ...each, page: parsePage(JSON.parse(gunzipSync(readFileSync(file)).toString())) });
    }
  } finally {
    await renderer.close();
  }
  return pages;
}
