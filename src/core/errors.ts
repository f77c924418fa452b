/** This is a fault in what Gleaner was given. Its message names the cause and is fit to show to the user. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
