// The draft of a wrapper. Every change is learned, previewed and stored at once.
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
import type { OpenPage } from '../open-page.ts';
import { inWorker } from '../worker/client.ts';

/** The name of the list that Auto's records become. */
export const MAIN_LIST = 'items';

/** Longer than any learning may take, which is what the holder of a draft's lock is waiting for. */
const LOCK_TIMEOUT_MS = 5 * 60_000;

export class Trainer {
  readonly draft;
  readonly preview = signal<Preview | undefined>(undefined);
  /** The site's drafts besides this one. */
  readonly others = signal<Draft[]>([]);
  readonly source: PageToLabel;

  private constructor(
    readonly open: OpenPage,
    /** What there is to work on while the site has no draft. */
    private blank: Draft,
  ) {
    this.draft = signal(blank);
    const { url, title } = open.page;
    this.source = { page: open.key, url, title: title || url, suggested: { [MAIN_LIST]: open.records } };
  }

  static async on(open: OpenPage, name: string): Promise<Trainer> {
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

  /** The wrapper's items; until it has a list, Auto's records stand in. */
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

  /** Takes the first of some changes that can be learned. If none can, the draft stays as it was and the user is told why. */
  change(...changes: ((teaching: TrainingSet) => TrainingSet)[]): Promise<boolean> {
    return this.inTurn((draft) => this.attempt(draft, changes)).then(
      () => true,
      (error: unknown) => {
        toastFailure(error);
        return false;
      },
    );
  }

  /** The same for one change, but leaving the failure to the caller. */
  tryChange(change: (teaching: TrainingSet) => TrainingSet): Promise<void> {
    return this.inTurn((draft) => this.attempt(draft, [change]));
  }

  undo(): void {
    this.inTurn(async ({ past, ...draft }) => {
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
    this.inTurn((draft) => this.commit({ ...draft, name })).catch(toastFailure);
  }

  /** Turns to another of the site's drafts. */
  switchTo(id: string): void {
    this.inTurn(async () => {
      await drafts.update(id, (old) => ({ ...old, openedAt: Date.now() }));
      await this.load();
    }).catch(toastFailure);
  }

  save(): Promise<void> {
    return this.inTurn(async ({ id, name, base, teaching: { fields, manual, lessons } }) => {
      if (fields.length === 0)
        throw new Error(t('This draft has been saved or discarded in another window.'));
      const urls = [...lessons.map(({ url }) => url), this.source.url];
      const pattern = learnUrlPattern(fields, urls, (await wrappers.get(id))?.wrapper.pattern);
      const keys = [...lessons.map(({ page }) => page), this.open.key];
      const wrapper = await inWorker('profileAfresh', { name, pattern, fields }, keys);
      await write(['wrappers', 'drafts'], async (transaction) => {
        await saveChanges(id, base, { wrapper, manual, lessons }, transaction);
        await drafts.update(id, () => undefined, transaction);
      });
    });
  }

  /** Returns a way to bring the draft back. */
  discard(): Promise<() => Promise<unknown>> {
    return this.inTurn(({ id }) => drafts.remove(id));
  }

  /** Catches up with what is stored, which another window may have changed. */
  refresh(): Promise<void> {
    return this.inTurn(() => Promise.resolve());
  }

  /** Windows take turns with a site's drafts, and each works on the draft as it then is. */
  private async inTurn<Result>(work: (draft: Draft) => Promise<Result>): Promise<Result> {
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
