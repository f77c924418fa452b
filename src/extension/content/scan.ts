// One reading of the page: its capture, its regions, and their tables.
import { captureLive } from '../../capture/live.ts';
import { withLooks } from '../../capture/looks.ts';
import { maxBy } from '../../core/iterables.ts';
import { findUnreadFrames } from '../../core/page/addresses.ts';
import { serializePage } from '../../core/page/json.ts';
import type { Span } from '../../core/page/page.ts';
import { findAllLists, analyse, type Analysis } from '../../core/regions/auto/auto.ts';
import { explain } from '../../core/regions/auto/explanation.ts';
import type { Template } from '../../core/regions/auto/template.ts';
import { tabulateRecords } from '../../core/tables/data-records.ts';
import type { AncillaryRegion, DataRecord } from '../../core/regions/region.ts';
import { findRegionTitle } from '../../core/regions/titles.ts';
import type { Tabulation } from '../../core/tables/tabulate.ts';
import type { Task } from '../../core/task.ts';
import type { Captured, Findings } from '../messages.ts';
import { Geometry } from './geometry.ts';
import { overlayHosts } from './world.ts';

export interface List {
  title: string;
  records: readonly DataRecord[];
  tabulation?: Tabulation;
}

/** Beside a list, a frame that fills less of the window than this is a video or an advert. */
const MIN_RIVAL_FRAME_SHARE = 0.4;

/** A column's examples are taken from its first rows. */
const MAX_SOURCED_ROWS = 200;

export class Scan {
  /** Auto's lists, best first, and then the one that the user picked last. */
  lists: List[];
  readonly ancillary: AncillaryRegion[];
  readonly id = Math.random().toString(36);
  chosen = 0;
  method = 'auto';
  private detected: number;
  isUsersChoice = false;

  private constructor(
    readonly geometry: Geometry,
    readonly analysis: Analysis,
  ) {
    const { regions } = analysis;
    this.lists = regions.filter(({ kind }) => kind === 'data').map(({ records }) => this.listOf(records));
    this.ancillary = regions.filter((region) => region.kind === 'ancillary');
    this.detected = this.lists.length;
  }

  /** A list that the user chose in the previous scan stays chosen, with whatever has been added to it since. */
  static *of(previous: Scan | undefined, template: Template | undefined): Task<Scan> {
    const capture = yield* captureLive(document, { ignored: overlayHosts() });
    const scan = new Scan(new Geometry(capture), yield* analyse(capture.page, template));
    const kept = previous?.isUsersChoice ? yield* scan.successorOf(previous) : undefined;
    yield* scan.choose(kept);
    return scan;
  }

  get list(): List | undefined {
    return this.lists[this.chosen];
  }

  /** With no records, Auto's own choice. */
  *choose(records: readonly Span[] | undefined): Task<void> {
    const list = records
      ? (this.lists.find((each) => each.records === records) ?? this.listOf(records))
      : this.lists[0];
    if (!list) return;
    list.tabulation ??= yield* tabulateRecords(this.geometry.capture.page, list.records);
    if (!this.lists.includes(list)) this.lists[this.detected] = list;
    this.chosen = this.lists.indexOf(list);
    this.isUsersChoice = records !== undefined;
  }

  /** With no regions, Auto's own. */
  *adopt(method: string, regions: readonly (readonly DataRecord[])[] | undefined): Task<void> {
    const own = this.analysis.regions.filter(({ kind }) => kind === 'data').map(({ records }) => records);
    this.lists = (regions ?? own).map((records) => this.listOf(records));
    [this.method, this.detected, this.chosen, this.isUsersChoice] = [method, this.lists.length, 0, false];
    yield* this.choose(undefined);
  }

  findings(): Findings {
    const { page } = this.geometry.capture;
    return {
      scan: this.id,
      url: page.url,
      title: page.title,
      lists: this.lists.map(({ title, records }) => ({ title, count: records.length })),
      chosen: this.chosen,
      method: this.method,
      isUsersChoice: this.isUsersChoice,
      table: this.list?.tabulation?.table,
      explanation: this.list && explain(this.analysis, this.list.records),
      frames: findUnreadFrames(page, this.list ? MIN_RIVAL_FRAME_SHARE * innerWidth * innerHeight : 0),
    };
  }

  *captured(wantsLooks: boolean): Task<Captured> {
    const { capture } = this.geometry;
    const sources = [...(this.list?.tabulation?.sources ?? [])].map(([column, cells]) => ({
      column,
      cells: cells
        .slice(0, MAX_SOURCED_ROWS)
        .map((span) => (span ? { start: span.start, end: span.end } : null)),
    }));
    return {
      scan: this.id,
      page: wantsLooks ? JSON.stringify(yield* withLooks(capture)) : serializePage(capture.page),
      records: [...(this.list?.records ?? [])],
      sources,
    };
  }

  private listOf(records: readonly Span[]): List {
    return { title: findRegionTitle(this.geometry.capture.page, { kind: 'data', records }), records };
  }

  /** The list here that shares most records with the one chosen there; Auto's own lists win a tie. */
  private *successorOf(previous: Scan): Task<readonly Span[] | undefined> {
    const lengths = new Map(
      previous.list?.records.map(({ start, end }) => [previous.geometry.capture.sources[start], end - start]),
    );
    const { sources } = this.geometry.capture;
    const shared = (records: readonly Span[]): number =>
      records.filter(({ start, end }) => lengths.get(sources[start]) === end - start).length;
    const best = maxBy([...this.lists, ...(yield* findAllLists(this.analysis))], ({ records }) =>
      shared(records),
    )?.records;
    return best && shared(best) > 0 ? best : undefined;
  }
}
