// A session lasts from the toolbar click until Escape. Ending it removes everything that Gleaner added to the page.
import { messageOf } from '../../core/errors.ts';
import type { Extent, Span } from '../../core/page/page.ts';
import type { Template } from '../../core/regions/auto/template.ts';
import type { Task } from '../../core/task.ts';
import { askBackground } from '../ask-background.ts';
import type { FromPage, PickMode, ToPage } from '../messages.ts';
import { t } from '../text.ts';
import { StatusBar } from './bar.ts';
import { ListPicker } from './list-picker.ts';
import { Outlines } from './outlines.ts';
import { Overlay } from './overlay.ts';
import { type PointingHandlers, suppressEvent, interceptPointer } from './pointing.ts';
import { Scan } from './scan.ts';
import { buildOutlines, type Scene, describeScene } from './scene.ts';
import { RestartableSignal, runSliced } from './time-slicing.ts';
import { ValuePicker } from './value-picker.ts';

/** Reaches the popup and the side panel, if they are open. */
export interface ViewChannel {
  tell(message: FromPage): void;
  areOpen(): boolean;
}

const NOTHING_POINTED_AT = { proposal: [], lookalikes: [], spotlight: [] };

export class OverlaySession {
  private readonly lifetime = new AbortController();
  readonly signal = this.lifetime.signal;
  private readonly overlay = new Overlay(this.signal);
  private readonly outlines = new Outlines(this.overlay);
  private readonly bar = new StatusBar(this.overlay, () => this.close());
  private readonly work = new RestartableSignal(this.signal);
  private readonly listening = new RestartableSignal(this.signal);
  private readonly pointing = new RestartableSignal(this.signal);
  private scan: Scan | undefined;
  private template: Template | undefined;
  private scene: Omit<Scene, 'scan'> = { ...NOTHING_POINTED_AT, picking: 'nothing', result: undefined };
  private capturing: Promise<unknown> = Promise.resolve();
  private picker: PointingHandlers | undefined;

  constructor(private readonly views: ViewChannel) {
    this.listenIn([window]);
    this.bar.show({ title: t('Reading the page…') });
  }

  receive(message: ToPage): void {
    const { scan } = this;
    if (message.type === 'pick') return this.setPicking(message.mode);
    if (message.type === 'scan') this.template = message.template;
    if (message.type === 'scan') return message.afresh || !scan ? this.rescan() : this.report(scan);
    if (message.type === 'veil') return void this.overlay.layer.classList.toggle('veiled', message.on);
    if (!scan && message.type === 'capture') this.views.tell({ type: 'captured', id: message.id });
    if (!scan) return;
    if (message.type === 'choose') this.choose(scan.lists[message.list]?.records);
    else if (message.type === 'capture') this.capture(scan, message);
    else if (message.type === 'adopt') this.adopt(scan, message);
    else if (message.type === 'show')
      this.update({ result: message.scan === scan.id ? message.result : undefined });
    else if (message.type === 'spotlight') this.showSpotlight(scan, message);
    else if (message.key === 'Escape') this.escape();
    else this.picker?.press(message.key);
  }

  viewsChanged(): void {
    if (this.overlay.layer.matches('.veiled') && !this.views.areOpen()) this.close();
    else this.update({ spotlight: [] });
  }

  private close(): void {
    this.lifetime.abort();
    this.views.tell({ type: 'closed' });
  }

  private escape(): void {
    if (this.scene.picking === 'nothing') this.close();
    else this.setPicking('nothing');
  }

  private rescan(): void {
    this.run(Scan.of(this.scan, this.template), (scan) => {
      this.scan = scan;
      this.scene.result = undefined;
      this.listenIn(scan.geometry.windows());
      this.startPicker();
      this.report(scan);
    });
  }

  private choose(records: readonly Span[] | undefined): void {
    const { scan } = this;
    if (!scan || !records) return;
    this.setPicking('nothing');
    this.scene.result = undefined;
    this.run(scan.choose(records), () => this.report(scan));
  }

  /** Answers capture requests in order. Unlike other work, a capture is not cancelled when new work begins. */
  private capture(scan: Scan, { id, looks }: Extract<ToPage, { type: 'capture' }>): void {
    this.capturing = this.capturing
      .then(() => runSliced(scan.captured(looks), this.signal))
      .then((captured) => this.views.tell({ type: 'captured', id, captured }))
      .catch(
        (error: unknown) =>
          this.signal.aborted || this.views.tell({ type: 'failed', reason: messageOf(error) }),
      );
  }

  private adopt(scan: Scan, { scan: id, method, regions }: Extract<ToPage, { type: 'adopt' }>): void {
    if (id !== scan.id) return;
    this.scene.result = undefined;
    this.run(scan.adopt(method, regions), () => this.report(scan));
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
    this.update({ spotlight: [] });
    this.views.tell({ type: 'picking', mode: this.scene.picking });
    this.views.tell({ type: 'found', findings: scan.findings() });
  }

  private listenIn(windows: readonly Window[]): void {
    const signal = this.listening.start();
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.isComposing) return;
      suppressEvent(event);
      this.escape();
    };
    this.overlay.follow(windows, signal);
    for (const view of windows) view.addEventListener('keydown', onKey, { capture: true, signal });
    // A page that comes back from the browser's cache should not come back outlined.
    window.addEventListener('pagehide', () => this.close(), { signal });
  }

  private setPicking(mode: PickMode): void {
    if (mode === this.scene.picking) return;
    this.scene.picking = mode;
    this.startPicker();
    // Scrolling may have loaded more of a list, so picking a list scans again. Labels must refer to the existing
    // capture.
    if (mode === 'list' || (mode !== 'nothing' && !this.scan)) this.rescan();
    this.views.tell({ type: 'picking', mode });
  }

  private startPicker(): void {
    const { scan } = this;
    const signal = this.pointing.start();
    this.picker = scan && this.pickerFor(scan, signal);
    if (scan && this.picker) interceptPointer(scan.geometry, this.overlay.host, this.picker, signal);
    this.update(NOTHING_POINTED_AT);
  }

  private pickerFor({ analysis, geometry }: Scan, signal: AbortSignal): PointingHandlers | undefined {
    if (this.scene.picking === 'list') {
      return new ListPicker(
        analysis,
        { propose: (proposal = []) => this.update({ proposal }), accept: (records) => this.choose(records) },
        signal,
      );
    }
    if (this.scene.picking === 'nothing') return undefined;
    return new ValuePicker(geometry.capture.page, {
      propose: (value, lookalikes) => this.update({ proposal: [value], lookalikes }),
      accept: (at) => this.views.tell({ type: 'picked', at }),
    });
  }

  private showSpotlight(
    scan: Scan,
    { row, column, places, reveal }: Extract<ToPage, { type: 'spotlight' }>,
  ): void {
    const { list } = scan;
    const spans = (column === undefined ? list?.records : list?.tabulation?.sources.get(column)) ?? [];
    const inTable =
      row !== undefined ? [spans[row] ?? list?.records[row]] : column === undefined ? [] : spans;
    const spotlight: readonly (Extent | undefined)[] = places ?? inTable;
    if (reveal && spotlight[0]) scan.geometry.reveal(spotlight[0]);
    this.update({ spotlight });
  }

  private update(change: Partial<Scene>): void {
    this.scene = { ...this.scene, ...change };
    if (!this.scan) return;
    const scene = { ...this.scene, scan: this.scan };
    this.outlines.show(
      this.scan.geometry,
      buildOutlines(scene, ({ records }) => this.choose(records)),
    );
    const stop = {
      label: scene.picking === 'value' ? t('Done') : t('Cancel'),
      run: () => this.setPicking('nothing'),
    };
    const pick = { label: t('Pick a list'), run: () => this.setPicking('list') };
    const show = { label: t('Show table'), isMain: true, run: () => void this.showTable() };
    const hasTable = (scene.result ?? this.scan.list) !== undefined;
    const actions =
      scene.picking !== 'nothing'
        ? [stop]
        : [...(scene.result ? [] : [pick]), ...(hasTable && !this.views.areOpen() ? [show] : [])];
    this.bar.show({ ...describeScene(scene), actions });
  }

  private async showTable(): Promise<void> {
    const isShown = await askBackground({ type: 'show-table' }).catch(() => false);
    if (!isShown) this.bar.show({ title: t("Click Gleaner's toolbar button to see the table") });
  }
}
