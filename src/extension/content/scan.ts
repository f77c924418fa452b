// A scan is one reading of the page: its capture, its regions, and their tables.
import { addComputedStyles } from '../../capture/computed-styles.ts';
import { captureLive } from '../../capture/live.ts';
import { maxBy } from '../../core/iterables.ts';
import { findUnreadFrames } from '../../core/page/addresses.ts';
import { serializePage } from '../../core/page/json.ts';
import type { Span } from '../../core/page/page.ts';
import { analyse, type Analysis, findAllLists } from '../../core/regions/auto/auto.ts';
import { explain } from '../../core/regions/auto/explanation.ts';
import type { Template } from '../../core/regions/auto/template.ts';
import type { AncillaryRegion, DataRecord } from '../../core/regions/region.ts';
import { findRegionTitle } from '../../core/regions/titles.ts';
import { tabulateRecords } from '../../core/tables/data-records.ts';
import type { Tabulation } from '../../core/tables/tabulate.ts';
import type { Task } from '../../core/task.ts';
import type { CapturedScan, Findings } from '../messages.ts';
import { Geometry } from './geometry.ts';
import { overlayHosts } from './isolated-world.ts';

export interface ScannedList {
  title: string;
  records: readonly DataRecord[];
  tabulation?: Tabulation;
}

/** Beside a list, a frame that fills less of the window than this is a video or an advert. */
const MIN_RIVAL_FRAME_SHARE = 0.4;

/** A column's examples are taken from its first rows. */
const MAX_SOURCED_ROWS = 200;

export class Scan {
  /** Holds Auto's lists, best first, and then the list that the user picked last. */
  lists: ScannedList[];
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
    this.lists = regions.filter(({ kind }) => kind === 'data').map(({ records }) => this.makeList(records));
    this.ancillary = regions.filter((region) => region.kind === 'ancillary');
    this.detected = this.lists.length;
  }

  /** A list that the user chose in the previous scan stays chosen, with whatever has been added to it since. */
  static *of(previous: Scan | undefined, template: Template | undefined): Task<Scan> {
    const capture = yield* captureLive(document, { ignored: overlayHosts() });
    const scan = new Scan(new Geometry(capture), yield* analyse(capture.page, template));
    const kept = previous?.isUsersChoice ? yield* scan.findMatchingList(previous) : undefined;
    yield* scan.choose(kept);
    return scan;
  }

  get list(): ScannedList | undefined {
    return this.lists[this.chosen];
  }

  /** Chooses the list with these records, or Auto's best list if there are none. */
  *choose(records: readonly Span[] | undefined): Task<void> {
    const list = records
      ? (this.lists.find((each) => each.records === records) ?? this.makeList(records))
      : this.lists[0];
    if (!list) return;
    list.tabulation ??= yield* tabulateRecords(this.geometry.capture.page, list.records);
    if (!this.lists.includes(list)) this.lists[this.detected] = list;
    this.chosen = this.lists.indexOf(list);
    this.isUsersChoice = records !== undefined;
  }

  /** Replaces the lists with a method's regions, or with Auto's if there are none. */
  *adopt(method: string, regions: readonly (readonly DataRecord[])[] | undefined): Task<void> {
    const own = this.analysis.regions.filter(({ kind }) => kind === 'data').map(({ records }) => records);
    this.lists = (regions ?? own).map((records) => this.makeList(records));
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

  *captured(wantsLooks: boolean): Task<CapturedScan> {
    const { capture } = this.geometry;
    const sources = [...(this.list?.tabulation?.sources ?? [])].map(([column, cells]) => ({
      column,
      cells: cells
        .slice(0, MAX_SOURCED_ROWS)
        .map((span) => (span ? { start: span.start, end: span.end } : null)),
    }));
    return {
      scan: this.id,
      page: wantsLooks ? JSON.stringify(yield* addComputedStyles(capture)) : serializePage(capture.page),
      records: [...(this.list?.records ?? [])],
      sources,
    };
  }

  private makeList(records: readonly Span[]): ScannedList {
    return { title: findRegionTitle(this.geometry.capture.page, { kind: 'data', records }), records };
  }

  /** Returns the list that shares most records with the previous scan's chosen list. Auto's own lists win a tie. */
  private *findMatchingList(previous: Scan): Task<readonly Span[] | undefined> {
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
