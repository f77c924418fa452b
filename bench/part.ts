// What the parts of the bench share.

export interface Options {
  /** Of labelled pages. */
  folder: string;
  /** Whether to list the cases that are not perfect. */
  listsCases: boolean;
  /** Whether to redraw the chart in the docs. */
  drawsChart: boolean;
}

/** The results of a part that measures accuracy, by the names that `floors.json` uses. */
export type Figures = Record<string, number>;

export type Part = (options: Options) => Promise<Figures | void> | Figures | void;

/** Puts a prefix before each figure's name, to tell apart several runs of one measure. */
export function prefixFigures(prefix: string, figures: Figures): Figures {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [`${prefix}, ${name}`, value]));
}

/** Enough for the compiler to warm up, and for one run to escape the machine's other work. */
const RUNS = 5;

/** The best of a few runs, in milliseconds. */
export function time(work: () => unknown, runs = RUNS): number {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    work();
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

/** As Markdown, ready for the docs. */
export function printTable(rows: readonly Record<string, string | number>[]): void {
  const names = Object.keys(rows[0] ?? {});
  const written = (value: string | number): string =>
    typeof value === 'number' ? value.toFixed(value < 2 ? 3 : 1) : value;
  const lines = [
    names,
    names.map(() => '---'),
    ...rows.map((row) => names.map((name) => written(row[name]))),
  ];
  const widths = names.map((_, index) => Math.max(...lines.map((cells) => cells[index].length)));
  for (const cells of lines)
    console.log(`| ${cells.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`);
}

/** For Node's `--import`: makes a process print its peak memory to standard error as it ends. */
export const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
