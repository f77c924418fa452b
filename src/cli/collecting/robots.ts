// What each site's robots.txt allows, as RFC 9309 has it.

import robotsParser from 'robots-parser';
import { InputError } from '../../core/errors.ts';
import { download, NetworkError, StatusError } from '../../network/download.ts';
import { HEADERS } from '../sources/loader.ts';

const AGENT = 'Gleaner';
/** The RFC asks that at least this much be read. */
const MAX_LENGTH = 512_000;
const OVERRULE = 'Add --ignore-robots if you may collect it anyway.';

type Rules = ReturnType<typeof robotsParser>;

export class Robots {
  private readonly known = new Map<string, Rules>();

  /** Throws if the address is closed to robots. Returns the pause that the site asks for, in milliseconds. */
  async check(url: string): Promise<number> {
    const { origin } = new URL(url);
    const rules = this.known.get(origin) ?? (await rulesOf(origin));
    this.known.set(origin, rules);
    if (rules.isDisallowed(url, AGENT))
      throw new InputError(`The site's robots.txt disallows it. ${OVERRULE}`);
    return (rules.getCrawlDelay(AGENT) ?? 0) * 1000;
  }
}

/** A missing file allows everything, and one that the server fails to give allows nothing. */
async function rulesOf(origin: string): Promise<Rules> {
  const address = `${origin}/robots.txt`;
  try {
    const { bytes } = await download(address, { ...HEADERS, accept: 'text/plain' });
    return robotsParser(address, new TextDecoder().decode(bytes.subarray(0, MAX_LENGTH)));
  } catch (error) {
    if (error instanceof NetworkError) throw error;
    if (error instanceof StatusError && error.status >= 500)
      throw new NetworkError(
        `The site's robots.txt cannot be read: it answered ${error.status}. ${OVERRULE}`,
      );
    return robotsParser(address, '');
  }
}
