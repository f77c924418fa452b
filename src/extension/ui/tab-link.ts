// A view's line to the content script of one tab, and what it has heard over it.
import { signal } from '@preact/signals';
import * as v from 'valibot';
import browser, { type Runtime, type Tabs } from 'webextension-polyfill';
import { messageOf } from '../../core/errors.ts';
import type { Extent } from '../../core/page/page.ts';
import { type Template, hashTemplate } from '../../core/regions/auto/template.ts';
import { DeadlineError } from '../../network/deadline.ts';
import contentScript from '../content/main.ts?iife';
import { awaitTab, injectFile } from '../injection.ts';
import {
  type Captured,
  type Findings,
  type FromPage,
  FromPageSchema,
  type PickMode,
  type ToPage,
  VIEW_PORT,
} from '../messages.ts';
import { secondPageFor } from '../store/second-page.ts';
import { type Obstacle, obstacleAt, obstacleOfType } from './obstacles.ts';

export type PageState =
  | { status: 'working' }
  | { status: 'ready'; findings: Findings }
  | { status: 'unreadable'; obstacle: Obstacle }
  | { status: 'failed'; reason: string };

export class TabLink {
  readonly state = signal<PageState>({ status: 'working' });
  readonly picking = signal<PickMode>('nothing');
  /** False once the user has closed the outlines or left the page; the table stays. */
  readonly isOutlined = signal(false);
  tab: Tabs.Tab | undefined;
  onPicked: ((at: Extent) => void) | undefined;
  /** By the id of each request. */
  private readonly awaitingCapture = new Map<string, (captured: Captured | undefined) => void>();
  private endScan: (() => void) | undefined;
  private port: Runtime.Port | undefined;

  /** `afresh` reads the page again even if it is outlined already. */
  async attach(tab: Tabs.Tab, afresh: boolean): Promise<void> {
    this.port?.disconnect();
    [this.tab, this.port] = [tab, undefined];
    this.state.value = { status: 'working' };
    // A port that is closed from this end reports nothing, so whoever waits on it is told here.
    this.hangUp();
    try {
      const [isInjected, template] = await Promise.all([
        tab.id !== undefined && inject(tab.id),
        templateFor(tab),
      ]);
      if (this.tab !== tab) return;
      if (!isInjected || tab.id === undefined) {
        this.state.value = { status: 'unreadable', obstacle: obstacleAt(tab.url) };
        return;
      }
      this.connect(tab.id, { type: 'scan', afresh, template });
      awaitTab(new Promise<void>((resolve) => (this.endScan = resolve))).catch((error: unknown) =>
        this.fail(tab, error),
      );
    } catch (error) {
      this.fail(tab, error);
    }
  }

  private fail(tab: Tabs.Tab, error: unknown): void {
    if (this.tab === tab && this.state.value.status === 'working')
      this.state.value = { status: 'failed', reason: messageOf(error) };
  }

  private hangUp(): void {
    this.isOutlined.value = false;
    this.picking.value = 'nothing';
    this.endWaits();
  }

  private endWaits(): void {
    this.endScan?.();
    for (const resolve of this.awaitingCapture.values()) resolve(undefined);
  }

  async rescan(): Promise<void> {
    if (this.tab?.id !== undefined) await this.attach(await browser.tabs.get(this.tab.id), true);
  }

  send(message: ToPage): void {
    this.port?.postMessage(message);
  }

  /** Nothing if the outlines are closed, or if they close or the page is read again meanwhile. */
  capture(looks = false): Promise<Captured | undefined> {
    if (!this.isOutlined.peek()) return Promise.resolve(undefined);
    const id = crypto.randomUUID();
    this.send({ type: 'capture', id, looks });
    const answer = new Promise<Captured | undefined>((resolve) => this.awaitingCapture.set(id, resolve));
    return awaitTab(answer).finally(() => this.awaitingCapture.delete(id));
  }

  private connect(tabId: number, request: ToPage): void {
    const port = (this.port = browser.tabs.connect(tabId, { name: VIEW_PORT, frameId: 0 }));
    port.onMessage.addListener((message) => {
      const parsed = v.safeParse(FromPageSchema, message);
      this.receive(parsed.success ? parsed.output : { type: 'failed', reason: v.summarize(parsed.issues) });
    });
    port.onDisconnect.addListener(() => {
      // Reading the error marks it as handled; a page that is left closes its port with one.
      if (browser.runtime.lastError) console.debug(browser.runtime.lastError.message);
      if (this.port !== port) return;
      this.port = undefined;
      this.receive({ type: 'closed' });
    });
    this.send(request);
  }

  private receive(message: FromPage): void {
    if (message.type === 'picking') this.picking.value = message.mode;
    else if (message.type === 'picked') this.onPicked?.(message.at);
    else if (message.type === 'captured') this.awaitingCapture.get(message.id)?.(message.captured);
    else if (message.type === 'failed') {
      this.state.value = { status: 'failed', reason: message.reason };
      this.endWaits();
    } else if (message.type === 'not-html')
      this.state.value = { status: 'unreadable', obstacle: obstacleOfType(message.contentType) };
    else if (message.type === 'found') {
      this.endScan?.();
      this.isOutlined.value = true;
      this.state.value = { status: 'ready', findings: message.findings };
    } else {
      this.hangUp();
      if (this.state.value.status === 'working')
        this.state.value = { status: 'unreadable', obstacle: 'no-access' };
    }
  }
}

export async function activeTab(): Promise<Tabs.Tab> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  return tab;
}

/** Chromium rejects where it may not inject; Firefox may also resolve with an error. */
async function inject(tabId: number): Promise<boolean> {
  const results = await injectFile(tabId, contentScript).catch((error: unknown) =>
    error instanceof DeadlineError ? Promise.reject(error) : [],
  );
  return results.length > 0 && results.every((result) => !result?.error);
}

/** The click works without it, and so without the database. */
async function templateFor({ url = '' }: Tabs.Tab): Promise<Template | undefined> {
  const other = await secondPageFor(url).catch(() => undefined);
  return other && hashTemplate(other);
}
