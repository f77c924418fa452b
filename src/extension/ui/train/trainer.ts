// The draft of one site's wrapper. Every change is learned, previewed and stored at once.
import { batch, signal } from '@preact/signals';
import type { Source } from '../../../core/teaching/labelling.ts';
import type { ItemTree, Preview } from '../../../core/teaching/preview.ts';
import { NO_TEACHING, type Teaching } from '../../../core/teaching/teaching.ts';
import { learnedPattern } from '../../../core/wrappers/url-pattern.ts';
import { writeExample } from '../../store/example-pages.ts';
import {
  readDraft,
  readSavedWrapper,
  saveVersion,
  sweepExamples,
  writeDraft,
  type Draft,
  type SavedWrapper,
} from '../../store/wrappers.ts';
import { toastFailure } from '../components/toasts.tsx';
import type { OpenPage } from '../open-page.ts';
import { inWorker } from '../worker/client.ts';

/** The name of the list that Auto's records become. */
export const MAIN_LIST = 'items';

const MAX_UNDO = 40;

export function siteOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : '';
}

export async function editWrapper(
  url: string,
  { id, wrapper, manual, lessons }: SavedWrapper,
): Promise<void> {
  await writeDraft(siteOf(url), {
    id,
    name: wrapper.name,
    teaching: { fields: wrapper.fields, manual, lessons },
    past: [],
  });
}

export class Trainer {
  readonly draft;
  readonly preview = signal<Preview | undefined>(undefined);
  readonly source: Source;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly open: OpenPage,
    draft: Draft,
  ) {
    this.draft = signal(draft);
    const { url, title } = open.page;
    this.source = { page: open.key, url, title: title || url, suggested: { [MAIN_LIST]: open.records } };
  }

  static async on(open: OpenPage, name: string): Promise<Trainer> {
    const draft = (await readDraft(siteOf(open.page.url))) ?? {
      id: crypto.randomUUID(),
      name,
      teaching: NO_TEACHING,
      past: [],
    };
    const trainer = new Trainer(open, draft);
    await trainer.show(draft);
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
  change(...changes: ((teaching: Teaching) => Teaching)[]): Promise<boolean> {
    return this.enqueue(() => this.attempt(changes)).then(
      () => true,
      (error: unknown) => {
        toastFailure(error);
        return false;
      },
    );
  }

  /** The same for one change, but leaving the failure to the caller. */
  tryChange(change: (teaching: Teaching) => Teaching): Promise<void> {
    return this.enqueue(() => this.attempt([change]));
  }

  undo(): void {
    this.enqueue(async () => {
      const { past, ...draft } = this.draft.value;
      if (past.length > 0)
        await this.commit({ ...draft, teaching: past[past.length - 1], past: past.slice(0, -1) });
    }).catch(toastFailure);
  }

  rename(name: string): void {
    this.enqueue(() => this.commit({ ...this.draft.value, name })).catch(toastFailure);
  }

  save(): Promise<void> {
    return this.enqueue(async () => {
      const {
        id,
        name,
        teaching: { fields, manual, lessons },
      } = this.draft.value;
      const old = (await readSavedWrapper(id))?.wrapper;
      const pattern = learnedPattern(
        fields,
        [...lessons.map(({ url }) => url), this.source.url],
        old?.pattern,
      );
      const wrapper = await inWorker('profileAfresh', { name, pattern, fields }, [
        ...lessons.map(({ page }) => page),
        this.open.key,
      ]);
      await saveVersion(id, { wrapper, manual, lessons });
      await writeDraft(siteOf(this.source.url), undefined);
      await sweepExamples();
    });
  }

  /** Returns a way to bring the draft back. */
  async discard(): Promise<() => Promise<void>> {
    const [site, draft] = [siteOf(this.source.url), this.draft.value];
    await this.enqueue(() => writeDraft(site, undefined));
    return () => writeDraft(site, draft);
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async attempt([change, ...others]: readonly ((teaching: Teaching) => Teaching)[]): Promise<void> {
    const draft = this.draft.value;
    try {
      const changed = change(draft.teaching);
      const teaching = { ...changed, fields: await inWorker('learn', changed) };
      await this.commit({ ...draft, teaching, past: [...draft.past, draft.teaching].slice(-MAX_UNDO) });
    } catch (error) {
      if (others.length === 0) throw error;
      await this.attempt(others);
    }
  }

  private async commit(draft: Draft): Promise<void> {
    if (draft.teaching.lessons.some(({ page }) => page === this.open.key))
      await writeExample(this.open.key, this.open.page);
    await writeDraft(siteOf(this.source.url), draft);
    await this.show(draft);
  }

  private async show(draft: Draft): Promise<void> {
    const { fields } = draft.teaching;
    const preview = fields.length > 0 ? await inWorker('preview', { fields }, this.open.key) : undefined;
    batch(() => {
      this.draft.value = draft;
      this.preview.value = preview;
    });
  }
}
