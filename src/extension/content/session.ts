// Gleaner's stay on a page, from the toolbar click until Escape. Ending it removes every trace.
import { messageOf } from '../../core/errors.ts';
import type { Span } from '../../core/page/page.ts';
import type { AncillaryRegion } from '../../core/regions/region.ts';
import type { Task } from '../../core/task.ts';
import { askWorker } from '../ask-worker.ts';
import type { FromPage, ToPage } from '../messages.ts';
import { recordCount, t } from '../text.ts';
import { Bar } from './bar.ts';
import { ListPicker } from './list-picker.ts';
import { Outlines, type Outline } from './outlines.ts';
import { Overlay } from './overlay.ts';
import { silence, takePointer } from './pointing.ts';
import { Scan } from './scan.ts';
import { Latest, runSliced } from './slices.ts';

/** The popup and the side panel, as far as they are open. */
export interface Views {
  tell(message: FromPage): void;
  areOpen(): boolean;
}

export class Session {
  private readonly lifetime = new AbortController();
  readonly signal = this.lifetime.signal;
  private readonly overlay = new Overlay(this.signal);
  private readonly outlines = new Outlines(this.overlay);
  private readonly bar = new Bar(this.overlay, () => this.close());
  private readonly work = new Latest(this.signal);
  private readonly listening = new Latest(this.signal);
  private readonly pointing = new Latest(this.signal);
  private scan: Scan | undefined;
  private isPicking = false;
  private picker: ListPicker | undefined;
  private proposal: readonly Span[] | undefined;
  private spotlight: Outline['spans'] = [];

  constructor(private readonly views: Views) {
    this.listenIn([window]);
    this.bar.show({ title: t('Reading the page…') });
  }

  receive(message: ToPage): void {
    const { scan } = this;
    if (message.type === 'scan') {
      if (message.afresh || !scan) this.rescan();
      else this.report(scan);
    } else if (message.type === 'pick') this.setPicking(message.on);
    else if (message.type === 'choose') this.choose(scan?.lists[message.list]?.records);
    else if (message.type === 'spotlight') this.light(message);
    else if (message.key === 'Escape') this.escape();
    else this.picker?.press(message.key);
  }

  viewsChanged(): void {
    this.spotlight = [];
    this.draw();
  }

  private close(): void {
    this.lifetime.abort();
    this.views.tell({ type: 'closed' });
  }

  private escape(): void {
    if (this.isPicking) this.setPicking(false);
    else this.close();
  }

  private rescan(): void {
    this.run(Scan.of(this.overlay.host, this.scan), (scan) => {
      this.scan = scan;
      this.listenIn(scan.geometry.windows());
      if (this.isPicking) this.startPicker(scan);
      this.report(scan);
    });
  }

  private choose(records: readonly Span[] | undefined): void {
    const { scan } = this;
    if (!scan || !records) return;
    this.setPicking(false);
    this.run(scan.choose(records), () => this.report(scan));
  }

  private run<Result>(task: Task<Result>, use: (result: Result) => void): void {
    const signal = this.work.start();
    runSliced(task, signal)
      .then(use)
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.bar.show({ title: messageOf(error) });
        this.views.tell({ type: 'failed', reason: messageOf(error) });
      });
  }

  private report(scan: Scan): void {
    this.spotlight = [];
    this.draw();
    this.views.tell({ type: 'found', findings: scan.findings() });
    this.views.tell({ type: 'picking', on: this.isPicking });
  }

  private listenIn(windows: readonly Window[]): void {
    const signal = this.listening.start();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.isComposing) return;
      silence(event);
      this.escape();
    };
    this.overlay.follow(windows, signal);
    for (const view of windows) view.addEventListener('keydown', onKey, { capture: true, signal });
    // A page that comes back from the browser's cache should not come back outlined.
    window.addEventListener('pagehide', () => this.close(), { signal });
  }

  /** Picking reads the page again, since the user may have scrolled more of it into being. */
  private setPicking(on: boolean): void {
    if (on === this.isPicking) return;
    [this.isPicking, this.picker, this.proposal] = [on, undefined, undefined];
    this.pointing.start();
    if (on && this.scan) this.startPicker(this.scan);
    if (on) this.rescan();
    this.views.tell({ type: 'picking', on });
    this.draw();
  }

  private startPicker(scan: Scan): void {
    const signal = this.pointing.start();
    const propose = (records: readonly Span[] | undefined): void => {
      this.proposal = records;
      this.draw();
    };
    this.proposal = undefined;
    this.picker = new ListPicker(
      scan.analysis,
      { propose, accept: (records) => this.choose(records) },
      signal,
    );
    takePointer(scan.geometry, this.overlay.host, this.picker, signal);
  }

  private light({ row, column, reveal }: Extract<ToPage, { type: 'spotlight' }>): void {
    const list = this.scan?.list;
    const spans = (column === undefined ? list?.records : list?.tabulation?.sources.get(column)) ?? [];
    if (row !== undefined) this.spotlight = [spans[row] ?? list?.records[row]];
    else this.spotlight = column === undefined ? [] : spans;
    if (reveal && this.spotlight[0]) this.scan?.geometry.reveal(this.spotlight[0]);
    if (this.scan) this.outlines.show(this.scan.geometry, this.outlinesOf(this.scan));
  }

  private draw(): void {
    const { scan, proposal } = this;
    if (!scan) return;
    this.outlines.show(scan.geometry, this.outlinesOf(scan));
    if (this.isPicking) {
      this.bar.show({
        title: proposal ? recordCount(proposal.length) : t('Point at an item of a list'),
        detail: proposal && t('↑ wider · ↓ narrower · click to choose'),
        actions: [{ label: t('Cancel'), run: () => this.setPicking(false) }],
      });
      return;
    }
    const pick = { label: t('Pick a list'), run: () => this.setPicking(true) };
    const show = { label: t('Show table'), isMain: true, run: () => void this.showTable() };
    this.bar.show({
      title: scan.list?.title ?? t('No list on this page'),
      detail: scan.list && recordCount(scan.list.records.length),
      actions: scan.list && !this.views.areOpen() ? [pick, show] : [pick],
    });
  }

  private outlinesOf({ lists, list, ancillary }: Scan): Outline[] {
    if (this.isPicking) return [{ style: 'proposed', spans: this.proposal ?? [], isNumbered: true }];
    const roles: Record<AncillaryRegion['role'], string> = {
      header: t('Header'),
      menu: t('Menu'),
      footer: t('Footer'),
    };
    return [
      ...ancillary.map(({ role, records }): Outline => ({
        style: 'ancillary',
        spans: records,
        label: roles[role],
      })),
      ...lists
        .filter((other) => other !== list)
        .map(({ title, records }): Outline => ({
          style: 'other',
          spans: records,
          label: `${title} · ${records.length}`,
          onClick: () => this.choose(records),
        })),
      { style: 'record', spans: list?.records ?? [], isNumbered: true },
      { style: 'spotlight', spans: this.spotlight },
    ];
  }

  private async showTable(): Promise<void> {
    const isShown = await askWorker({ type: 'show-table' }).catch(() => false);
    if (!isShown) this.bar.show({ title: t("Click Gleaner's toolbar button to see the table") });
  }
}
