// Reads response headers as browsers do.

/** A header's value has one character for each byte, which the URL parser would encode as UTF-8 a second time. */
export function escapeRawBytes(value: string): string {
  return value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The header holds seconds, or a date. A date is measured by the server's own clock, since this one may be wrong. */
export function parseRetryAfter({ headers }: Pick<Response, 'headers'>): number | undefined {
  const header = headers.get('retry-after') ?? '';
  const wait = /^\d+(?:\.\d+)?$/.test(header)
    ? Math.ceil(Number(header) * 1000)
    : Date.parse(header) - (Date.parse(headers.get('date') ?? '') || Date.now());
  return wait > 0 ? wait : undefined;
}
