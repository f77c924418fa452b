// A wrapper that was taught in the browser, inside a Crawlee crawler: node crawlee.mjs WRAPPER.json URL
// Crawlee brings the queue, retries, sessions and proxies. Gleaner reads each page, and says if it no longer can.
import { readFile } from 'node:fs/promises';
import { Configuration, HttpCrawler, log } from '@crawlee/http';
import { extract, findNextPage, readPage, readWrapper, rowsOf } from 'gleaner';

const [file, start] = process.argv.slice(2);
const wrapper = readWrapper(await readFile(file));
log.setLevel(log.LEVELS.WARNING);

const crawler = new HttpCrawler(
  {
    async requestHandler({ request, body, addRequests }) {
      const page = readPage(body, { url: request.loadedUrl });
      const { table, healthy, reasons } = extract(wrapper, page);
      // Crawlee tries the page again, and reports it if it goes on failing.
      if (!healthy) throw new Error(reasons.join(' '));
      for (const row of rowsOf(table)) console.log(JSON.stringify(row));

      const next = findNextPage(page);
      if (next) await addRequests([next]);
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([start]);
