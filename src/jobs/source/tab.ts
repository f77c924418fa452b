// A browser tab that a run reads, clicks and scrolls in. Node ids refer to the page that `look` last gave.
import * as v from 'valibot';
import { InputError } from '../../core/errors.ts';
import { parseWithSchema } from '../../core/json.ts';
import type { NodeId } from '../../core/page/page.ts';
import { parsePage } from '../../core/page/schema.ts';
import { checkType, findLoadError, LoadError, StatusError, toLoadError } from '../model/load-error.ts';
import type { ClockPort, LoadedPage, PageRequest, TabPort } from '../model/ports.ts';

export type LoadResult = LoadedPage | LoadError;

/** A click may begin to load another page at any moment, which ends the script that is looking. Then it looks again. */
const MAX_LOOKS = 20;
const LOOK_AGAIN_MS = 150;

/** Each look has a limit of its own, and no new one is begun after this long. */
const MAX_LOOKING_MS = 30_000;

/** A tab does not show `Retry-After`, and this is about what servers ask for. */
const TOO_MANY_REQUESTS_MS = 30_000;

export class SteeredTab {
  constructor(
    private readonly port: TabPort,
    private readonly clock: ClockPort,
  ) {}

  open(url: string, request: PageRequest): Promise<Pick<LoadedPage, 'refresh'> | LoadError> {
    return this.port.navigate(url, request).catch((error: unknown) => this.fail(error));
  }

  /** Returns the page once it has been still for a moment. */
  async look(): Promise<LoadResult> {
    const deadline = this.clock.now() + MAX_LOOKING_MS;
    try {
      for (let count = 0; count < MAX_LOOKS && this.clock.now() < deadline; count++) {
        const reply = await this.port.call(['look']);
        if (typeof reply === 'string') return parseTabCapture(reply);
        await this.clock.sleep(LOOK_AGAIN_MS);
      }
      return new LoadError('network', 'The page could not be read.');
    } catch (error) {
      return this.fail(error);
    }
  }

  /** A click that fails shows in the look that follows it. */
  async press(id: NodeId): Promise<void> {
    await this.port.call(['press', id]).catch(() => undefined);
  }

  /** Scrolls on past a record, or back to the very top. Says whether anything moved. */
  async scroll(id: NodeId, to: 'on' | 'top'): Promise<boolean> {
    return (await this.port.call(['scroll', id, to]).catch(() => false)) === true;
  }

  close(): Promise<void> {
    return this.port.close();
  }

  /** A page that blocks its thread would hold up every later page in its tab, so the next one gets a new tab. */
  private async fail(cause: unknown): Promise<LoadError> {
    const error = toLoadError(cause, cause instanceof InputError ? 'unreadable' : 'network');
    if (error.code === 'timeout') await this.close();
    return error;
  }
}

const TabCaptureSchema = v.union([
  v.object({ error: v.string() }),
  v.object({
    page: v.unknown(),
    status: v.optional(v.number(), 0),
    isHidden: v.optional(v.boolean()),
    contentType: v.optional(v.string()),
    ms: v.optional(v.number()),
  }),
]);

/** Reads what the script in a tab reports. */
export function parseTabCapture(json: string): LoadedPage {
  const capture = parseWithSchema(TabCaptureSchema, JSON.parse(json));
  if ('error' in capture) throw new LoadError('unreadable', capture.error);
  const { status, contentType, isHidden, ms } = capture;
  checkType(contentType);
  const page = parsePage(capture.page);
  if (status < 400) return { page, isHidden, ms };
  // A challenge comes with an error's status, and has to be seen for what it is.
  const shown = findLoadError(page);
  throw shown?.needsUser
    ? shown
    : new StatusError(status, '', status === 429 ? TOO_MANY_REQUESTS_MS : undefined);
}
