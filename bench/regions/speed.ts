import { parse } from 'parse5';
import { median } from '../../src/core/collections.ts';
import { findRegions, readPage } from '../../src/index.ts';
import { printTable, time, type Options } from '../part.ts';
import { readCorpus } from './corpus.ts';

export function reportRegionSpeed({ folder }: Options): void {
  const pages = readCorpus(folder).map(({ html }) => {
    const page = readPage(html);
    return {
      parsing: time(() => parse(html)),
      reading: time(() => readPage(html)),
      finding: time(() => findRegions(page)),
    };
  });
  printTable([
    { step: 'HTML to Page', 'times parse5': median(pages.map(({ parsing, reading }) => reading / parsing)) },
    {
      step: 'Page to tables',
      'times parse5': median(pages.map(({ parsing, finding }) => finding / parsing)),
    },
  ]);
}
