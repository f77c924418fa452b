// Reads what the script in a steered tab reports.

import * as v from 'valibot';
import { InputError } from '../core/errors.ts';
import { detectErrorPage } from '../core/wrappers/verification/error-pages.ts';
import type { Page } from '../core/page/page.ts';
import { parsePage } from '../core/page/schema.ts';
import { checkType, NetworkError, StatusError } from './download.ts';

const SightSchema = v.union([
  v.object({ status: v.number(), isHidden: v.boolean(), contentType: v.string(), page: v.unknown() }),
  v.object({ error: v.string() }),
]);

export function readSight(reply: unknown): { page: Page; isHidden: boolean } {
  const parsed = v.safeParse(SightSchema, typeof reply === 'string' ? JSON.parse(reply) : undefined);
  if (!parsed.success) throw new NetworkError('The page could not be read.');
  const sight = parsed.output;
  if ('error' in sight) throw new InputError(sight.error);
  checkType(sight.contentType);
  const page = parsePage(sight.page);
  // A challenge comes with an error's status, and has to be seen for what it is.
  const code = sight.status >= 400 ? detectErrorPage(page)?.code : undefined;
  if (sight.status >= 400 && code !== 'sign-in' && code !== 'challenge') throw new StatusError(sight.status);
  return { page, isHidden: sight.isHidden };
}
