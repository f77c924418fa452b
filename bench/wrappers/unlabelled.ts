// How many labelled fields a wrapper finds when it is learned with no labels.

import { learnUnlabelled } from '../../src/core/wrappers/unlabelled/learn.ts';
import { maxBy, meanOf, shareOf } from '../../src/core/iterables.ts';
import { extract } from '../../src/index.ts';
import { type Figures, type Options, prefixFigures, printTable } from '../part.ts';
import { readSites, type Site } from './corpus.ts';
import { leavesOf, scoreFields } from './scoring.ts';

/** A field is found if some column has at least this F1 against it, on the pages that were not learned from. */
const MIN_F1 = 0.8;

function scoreSite({ id, pages }: Site, count: number): { field: string; f1: number; column: string }[] {
  const wrapper = learnUnlabelled(pages.slice(0, count).map(({ page }) => page));
  const tests = pages
    .slice(count)
    .map(({ page, data }) => ({ wanted: data, found: extract(wrapper, page).data }));
  return [...new Set(tests.flatMap(({ wanted }) => leavesOf(wanted).map(({ field }) => field)))].map(
    (field) => {
      const columns = wrapper.fields.map(({ name }) => {
        const pairs = tests.map(({ wanted, found }) => ({
          wanted: { [field]: wanted[field] },
          found: { [field]: found[name] },
        }));
        return {
          column: name,
          f1:
            scoreFields(
              pairs.map(({ wanted }) => wanted),
              pairs,
            ).get(field) ?? 0,
        };
      });
      return { field: `${id} ${field}`, column: '', f1: 0, ...maxBy(columns, ({ f1 }) => f1) };
    },
  );
}

export function reportUnlabelled({ folder, listsCases }: Options): Figures {
  const sites = readSites(folder).filter(({ shape }) => shape === 'detail');
  const runs = [1, 3].map((count) => ({ count, fields: sites.flatMap((site) => scoreSite(site, count)) }));
  const figures: Figures = { sites: sites.length };
  const rows = runs.map(({ count, fields }) => {
    const own = {
      found: shareOf(fields, ({ f1 }) => f1 >= MIN_F1),
      'mean f1': meanOf(fields, ({ f1 }) => f1),
    };
    Object.assign(figures, prefixFigures(`from ${count}`, own));
    return { pages: String(count), fields: String(fields.length), ...own };
  });
  printTable(rows);
  if (listsCases) printTable(runs[1].fields.filter(({ f1 }) => f1 < MIN_F1));
  return figures;
}
