// Seeded invented pages for training. Saved real pages are large and busy; these show the ranker the small
// and plain ones, and the layouts that a corpus has only once or twice.
import { readPage } from '../../src/capture/html.ts';
import { textOfNode } from '../../src/core/page/text.ts';
import { Random } from '../random.ts';
import type { LabelledHtml } from './corpus.ts';

interface Content {
  html: string;
  /** The markup of each record. */
  records: string[];
}

const SYLLABLES = 'ba ren to mi sel ku an dor ve li pra no is tu ge wal om fi chen ro'.split(' ');

/** Made-up words and values. */
class Writer extends Random {
  times(count: number, write: (index: number) => string): string[] {
    return Array.from({ length: count }, (_, index) => write(index));
  }

  words(low: number, high: number): string {
    const word = (): string => this.times(this.between(1, 3), () => this.pick(SYLLABLES)).join('');
    return this.times(this.between(low, high), word).join(' ');
  }

  link(low: number, high: number): string {
    return `<a href="/${this.between(1, 9999)}">${this.words(low, high)}</a>`;
  }

  price(): string {
    return `$${this.between(1, 400)}.${this.between(10, 99)}`;
  }

  date(): string {
    return `20${this.between(10, 26)}-0${this.between(1, 9)}-${this.between(10, 28)}`;
  }

  maybe(probability: number, html: string): string {
    return this.chance(probability) ? html : '';
  }

  /** A class attribute that may say what the element is, say nothing, or be missing. */
  named(...names: string[]): string {
    return this.pick([` class="${this.pick(names)}"`, ` class="${this.words(1, 1)}"`, '']);
  }

  count(): number {
    return this.pick([this.between(2, 3), this.between(4, 12), this.between(4, 12), this.between(12, 40)]);
  }
}

function cardWriter(write: Writer): () => string {
  const [tag, name] = [
    write.pick(['div', 'div', 'article', 'li']),
    write.named('card', 'result', 'item', 'product'),
  ];
  const heading = write.pick(['h2', 'h3', 'h4', 'div', 'b']);
  const isLinked = write.chance(0.75);
  const [priceName, noteName] = [write.named('price'), write.named('summary', 'meta')];
  const parts = [
    () => `<p${noteName}>${write.words(4, 22)}</p>`,
    () => `<span${priceName}>${write.price()}</span>`,
    () => `<time>${write.date()}</time>`,
    () => `<ul>${write.times(write.between(1, 4), () => `<li>${write.words(1, 2)}</li>`).join('')}</ul>`,
    () => write.maybe(0.3, '<em>Sale</em>'),
    () => '<button>Add</button>',
  ].filter((_, index) => write.chance(index < 2 ? 0.65 : 0.25));
  const image = write.maybe(0.4, '<img src="/picture.png" width="80" height="80">');
  return () => {
    const title = `<${heading}>${isLinked ? write.link(1, 5) : write.words(1, 5)}</${heading}>`;
    return `<${tag}${name}>${image}${title}${parts.map((part) => part()).join(' ')}</${tag}>`;
  };
}

function chunks(records: readonly string[], size: () => number): string[] {
  const rest = [...records];
  const groups: string[] = [];
  while (rest.length > 0) groups.push(rest.splice(0, size()).join(''));
  return groups;
}

const plain = (open: string, records: string[], close: string, between = ''): Content => ({
  html: open + records.join(between) + close,
  records,
});

const LISTS: ((write: Writer) => Content)[] = [
  (write) =>
    plain(`<div${write.named('results', 'list')}>`, write.times(write.count(), cardWriter(write)), '</div>'),
  (write) => plain('', write.times(write.between(2, 4), cardWriter(write)), ''),
  function grid(write) {
    const [width, row] = [write.between(2, 4), write.named('row')];
    const records = write.times(write.between(2 * width, 20), cardWriter(write));
    return {
      html: chunks(records, () => width)
        .map((cards) => `<div${row}>${cards}</div>`)
        .join(''),
      records,
    };
  },
  function interrupted(write) {
    const records = write.times(write.between(6, 20), cardWriter(write));
    if (write.chance(0.5))
      records[0] = records[0]
        .replace(/(<\/\w+>)$/, `<p class="lead">${write.words(15, 30)}</p>$1`)
        .replace(/class="(\w+)"/, 'class="$1 big"');
    const advert = (): string =>
      write.maybe(0.5, `<div class="ad">${write.link(2, 6)}${write.maybe(0.5, '<img src="/ad.png">')}</div>`);
    const [open, close] = write.pick([
      ['', ''],
      ['<section>', '</section>'],
    ]);
    const groups = chunks(records, () => write.between(1, 5)).map(
      (cards) => `${open}<h2>${write.date()}</h2>${cards}${advert()}${close}`,
    );
    return { html: `<div>${groups.join('')}</div>`, records };
  },
  function table(write) {
    const kinds = [
      () => write.words(1, 3),
      () => write.link(1, 4),
      () => write.price(),
      () => write.date(),
      () => `${write.between(1, 99)}`,
    ];
    const cells = Array.from({ length: write.between(2, 6) }, () => write.pick(kinds));
    const header = write.maybe(0.85, `<tr>${cells.map(() => `<th>${write.words(1, 2)}</th>`).join('')}</tr>`);
    const rows = write.times(
      write.count(),
      () => `<tr>${cells.map((cell) => `<td>${cell()}</td>`).join('')}</tr>`,
    );
    return plain(`<table>${write.chance(0.5) ? `<thead>${header}</thead>` : header}`, rows, '</table>');
  },
  function twoRows(write) {
    const [first, second] = [write.named('story'), write.named('details')];
    const story = (index: number): string =>
      `<tr${first}><td>${index + 1}.</td><td>${write.link(2, 8)}</td></tr><tr${second}><td></td><td><span>${write.between(1, 500)} points</span> ${write.link(1, 1)}</td></tr>`;
    return plain(
      '<table>',
      write.times(write.between(4, 30), story),
      '</table>',
      write.maybe(0.7, '<tr><td></td></tr>'),
    );
  },
  function terms(write) {
    const most = write.between(3, 25);
    return plain(
      '<dl>',
      write.times(
        write.between(4, 20),
        () => `<dt>${write.words(1, 3)}</dt><dd>${write.words(2, most)}</dd>`,
      ),
      '</dl>',
    );
  },
  function headedRuns(write) {
    const run = (): string =>
      `<h3>${write.link(2, 6)}</h3><div class="when">${write.date()}</div><p>${write.words(5, 25)}</p>`;
    return plain('<div>', write.times(write.between(3, 15), run), '</div>', write.maybe(0.3, '<hr>'));
  },
  function lines(write) {
    const line = write.pick([
      () => `${write.words(1, 4)}, ${write.price()}`,
      () => `${write.date()} ${write.link(2, 6)}`,
      () => `${write.words(2, 3)} – ${write.words(1, 4)}`,
      () => `${write.words(1, 4)} ${write.between(1, 99)}`,
    ]);
    const records = write.times(write.between(5, 25), line);
    if (write.chance(0.4))
      return plain(
        '<ul>',
        records.map((text) => `<li>${text}</li>`),
        '</ul>',
      );
    const [open, close] = write.pick([
      ['<div>', '</div>'],
      ['<p>', '</p>'],
      ['', ''],
    ]);
    return plain(open, records, close, '<br>');
  },
  (write) =>
    plain(
      '<ul>',
      write.times(write.between(6, 30), () => `<li>${write.link(3, 9)}</li>`),
      '</ul>',
    ),
];

const NO_LISTS: ((write: Writer) => string)[] = [
  function paragraphs(write) {
    const [tag, most] = [write.pick(['article', 'div', 'section']), write.between(20, 80)];
    const text = write.times(write.between(3, 14), () => `<p>${write.words(12, most)}.</p>`).join('');
    return `<${tag}>${write.maybe(0.6, `<h2>${write.words(1, 6)}</h2>`)}${text}</${tag}>`;
  },
  function article(write) {
    const [hasHeadings, most] = [write.chance(0.6), write.between(15, 70)];
    const paragraph = (): string =>
      `<p>${write.words(8, most)}${write.maybe(0.25, ` ${write.link(1, 3)} ${write.words(3, 20)}`)}.</p>`;
    const section = (): string =>
      (hasHeadings ? `<h2>${write.words(1, 5)}</h2>` : '') +
      write.times(write.between(1, 4), paragraph).join('');
    const tag = write.pick(['article', 'div']);
    return `<${tag}>${write.maybe(0.5, `<p class="by">${write.words(2, 3)} ${write.date()}</p>`)}${write.times(write.between(2, 6), section).join('')}</${tag}>`;
  },
  function form(write) {
    const [tag, name] = [write.pick(['div', 'p']), write.named('field')];
    const field = write.pick([
      () => `<label>${write.words(1, 2)} <input></label>`,
      () => `<label>${write.words(1, 2)}</label><input>`,
    ]);
    const fields = write.times(write.between(2, 6), () => `<${tag}${name}>${field()}</${tag}>`);
    return `<form>${fields.join('')}<button>${write.words(1, 2)}</button></form>${write.maybe(0.6, `<p>${write.link(2, 4)} ${write.link(2, 4)}</p>`)}`;
  },
  function nothingFound(write) {
    const tips = `<ul>${write.times(write.between(2, 4), () => `<li>${write.words(3, 6)}</li>`).join('')}</ul>`;
    return `<p>${write.words(4, 12)}.</p>${write.maybe(0.5, `<p>${write.words(2, 10)}</p>`)}${write.maybe(0.5, tips)}`;
  },
];

function framed(write: Writer, content: string): string {
  const links = (low: number, high: number): string => {
    const each = write.times(write.between(low, high), () => write.link(1, 2));
    return write.chance(0.7) ? `<ul>${each.map((link) => `<li>${link}</li>`).join('')}</ul>` : each.join(' ');
  };
  const part = (tag: string, html: string): string =>
    write.chance(0.6) ? `<${tag}>${html}</${tag}>` : `<div${write.named(tag)}>${html}</div>`;
  const isBare = write.chance(0.25);
  const around = (probability: number, html: string): string =>
    isBare ? '' : write.maybe(probability, html);
  const main =
    write.maybe(0.8, `<h1>${write.words(1, 5)}</h1>`) + around(0.3, `<p>${write.words(5, 30)}</p>`) + content;
  return [
    '<!doctype html><title>Invented</title>',
    around(0.7, part('header', write.link(1, 2) + part('nav', links(3, 9)))),
    around(0.4, part('nav', links(15, 80))),
    write.chance(0.7) ? part('main', main) : main,
    around(0.25, part('aside', `<h3>${write.words(1, 2)}</h3>${links(3, 10)}`)),
    around(
      0.7,
      part(
        'footer',
        write
          .times(write.between(1, 4), () => `<div><h4>${write.words(1, 1)}</h4>${links(2, 6)}</div>`)
          .join(''),
      ),
    ),
  ].join('');
}

function textOfMarkup(record: string): string {
  return textOfNode(readPage(record.startsWith('<tr') ? `<table>${record}</table>` : record), 0);
}

export function inventPages(count: number, seed: number): LabelledHtml[] {
  const write = new Writer(seed);
  const kinds = [
    ...LISTS,
    ...NO_LISTS.map((kind) => (writer: Writer): Content => ({ html: kind(writer), records: [] })),
  ];
  return Array.from({ length: count }, (_, index) => {
    const { html, records } = kinds[index % kinds.length](write);
    const regions = records.length > 0 ? [{ records: records.map(textOfMarkup) }] : [];
    return {
      id: `invented-${index}`,
      site: 'invented',
      html: framed(write, html),
      truth: { regions, optional: [] },
    };
  });
}
