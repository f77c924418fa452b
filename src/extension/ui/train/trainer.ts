// Holds the draft of a wrapper. Every change is learned, previewed and stored at once.
import { batch, signal } from '@preact/signals';
import type { PageToLabel } from '../../../core/wrappers/training/labelling.ts';
import { haveSameRules } from '../../../core/wrappers/training/merging.ts';
import type { ItemTree, Preview } from '../../../core/wrappers/training/preview.ts';
import { EMPTY_TRAINING_SET, type TrainingSet } from '../../../core/wrappers/training/training-set.ts';
import { learnUrlPattern } from '../../../core/wrappers/url-pattern.ts';
import { write } from '../../store/database.ts';
import { type Draft, drafts, listDrafts, siteOf, withStep } from '../../store/drafts.ts';
import { writeExample } from '../../store/example-pages.ts';
import { saveChanges } from '../../store/wrapper-edits.ts';
import { wrappers } from '../../store/wrappers.ts';
import { t } from '../../text.ts';
import { toastFailure } from '../components/toasts.tsx';
import type { OpenPage } from '../tab/open-page.ts';
import { inWorker } from '../worker/client.ts';

/** Auto's records become a list with this name. */
export const MAIN_LIST = 'items';

/** The holder of a draft's lock may be waiting for the learner, so this is longer than the learner's own timeout. */
const LOCK_TIMEOUT_MS = 5 * 60_000;

export class Trainer {
  readonly draft;
  readonly preview = signal<Preview | undefined>(undefined);
  /** Holds the site's other drafts. */
  readonly others = signal<Draft[]>([]);
  readonly source: PageToLabel;

  private constructor(
    readonly open: OpenPage,
    /** The trainer works on this empty draft while the site has no stored one. */
    private blank: Draft,
  ) {
    this.draft = signal(blank);
    const { url, title } = open.page;
    this.source = { page: open.key, url, title: title || url, suggested: { [MAIN_LIST]: open.records } };
  }

  static async create(open: OpenPage, name: string): Promise<Trainer> {
    const site = siteOf(open.page.url);
    const trainer = new Trainer(open, {
      id: crypto.randomUUID(),
      site,
      openedAt: 0,
      name,
      teaching: EMPTY_TRAINING_SET,
      past: [],
    });
    await trainer.refresh();
    return trainer;
  }

  /** Returns the wrapper's items. Until it has a list, Auto's records take their place. */
  get tree(): ItemTree {
    const whole = { start: 0, end: this.open.page.nodes.length };
    const { fields } = this.draft.value.teaching;
    if (fields.some(({ type }) => type === 'list'))
      return this.preview.value?.tree ?? { at: whole, lists: [] };
    return {
      at: whole,
      lists: [{ name: MAIN_LIST, items: this.open.records.map((at) => ({ at, lists: [] })) }],
    };
  }

  /** Applies the first of the changes that can be learned. If none can, the draft stays as it was and a toast says why. */
  change(...changes: ((teaching: TrainingSet) => TrainingSet)[]): Promise<boolean> {
    return this.withDraftLock((draft) => this.attempt(draft, changes)).then(
      () => true,
      (error: unknown) => {
        toastFailure(error);
        return false;
      },
    );
  }

  /** Applies one change, and rejects if it cannot be learned. */
  tryChange(change: (teaching: TrainingSet) => TrainingSet): Promise<void> {
    return this.withDraftLock((draft) => this.attempt(draft, [change]));
  }

  undo(): void {
    this.withDraftLock(async ({ past, ...draft }) => {
      if (past.length > 0)
        await this.commit({
          ...draft,
          teaching: past[past.length - 1],
          past: past.slice(0, -1),
          asks: undefined,
        });
    }).catch(toastFailure);
  }

  rename(name: string): void {
    this.withDraftLock((draft) => this.commit({ ...draft, name })).catch(toastFailure);
  }

  /** Switches to another of the site's drafts. */
  switchTo(id: string): void {
    this.withDraftLock(async () => {
      await drafts.update(id, (old) => ({ ...old, openedAt: Date.now() }));
      await this.load();
    }).catch(toastFailure);
  }

  save(): Promise<void> {
    return this.withDraftLock(async ({ id, name, base, teaching: { fields, manual, lessons } }) => {
      if (fields.length === 0)
        throw new Error(t('This draft has been saved or discarded in another window.'));
      const urls = [...lessons.map(({ url }) => url), this.source.url];
      const pattern = learnUrlPattern(fields, urls, (await wrappers.get(id))?.wrapper.pattern);
      const keys = [...lessons.map(({ page }) => page), this.open.key];
      const wrapper = await inWorker('rebuildProfile', { name, pattern, fields }, keys);
      await write(['wrappers', 'drafts'], async (transaction) => {
        await saveChanges(id, base, { wrapper, manual, lessons }, transaction);
        await drafts.update(id, () => undefined, transaction);
      });
    });
  }

  /** Discards the draft, and returns a function that restores it. */
  discard(): Promise<() => Promise<unknown>> {
    return this.withDraftLock(({ id }) => drafts.remove(id));
  }

  /** Reads the stored draft again, since another window may have changed it. */
  refresh(): Promise<void> {
    return this.withDraftLock(() => Promise.resolve());
  }

  /** Windows take turns with a site's drafts, and each works on the draft as it then is. */
  private async withDraftLock<Result>(work: (draft: Draft) => Promise<Result>): Promise<Result> {
    const options = { signal: AbortSignal.timeout(LOCK_TIMEOUT_MS) };
    return await navigator.locks.request(`drafts of ${this.blank.site}`, options, async () =>
      work(await this.load()),
    );
  }

  private async load(): Promise<Draft> {
    const [stored, ...others] = await listDrafts(this.blank.site);
    // The blank draft's id may become a saved wrapper's, which the next new draft must not replace.
    if (stored?.id === this.blank.id) this.blank = { ...this.blank, id: crypto.randomUUID() };
    const draft = stored ?? this.blank;
    const { fields } = draft.teaching;
    const isSame = haveSameRules(fields, this.draft.value.teaching.fields);
    const preview = isSame
      ? this.preview.value
      : fields.length > 0
        ? await inWorker('preview', { fields }, this.open.key)
        : undefined;
    batch(() => {
      this.draft.value = draft;
      this.preview.value = preview;
      this.others.value = others.filter(({ past, base }) => past.length > 0 || !base);
    });
    return draft;
  }

  private async attempt(
    draft: Draft,
    [change, ...others]: readonly ((teaching: TrainingSet) => TrainingSet)[],
  ): Promise<void> {
    try {
      const changed = change(draft.teaching);
      if (changed === draft.teaching) return;
      const teaching = { ...changed, fields: await inWorker('learn', changed) };
      await this.commit({ ...withStep(draft, teaching), asks: undefined });
    } catch (error) {
      if (others.length === 0) throw error;
      await this.attempt(draft, others);
    }
  }

  private async commit(draft: Draft): Promise<void> {
    if (draft.teaching.lessons.some(({ page }) => page === this.open.key))
      await writeExample(this.open.key, this.open.page);
    await drafts.change(draft.id, () => ({ ...draft, openedAt: Date.now() }));
    await this.load();
  }
}
