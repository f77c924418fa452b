const NOISE_REASONS = [
  'timestamp',
  'relative-time',
  'counter',
  'token',
  'order',
  'frame',
  'widget',
  'rotation',
  'ignored',
] as const;
export type NoiseReason = (typeof NOISE_REASONS)[number];

/** Offsets into a text, from the first up to but not including the second. */
export type Stretch = readonly [from: number, to: number];

/** Some words that gave way to others. Either stretch may be empty. */
export interface Edit {
  before: Stretch;
  after: Stretch;
  reason: NoiseReason | undefined;
}

export interface Change {
  type: 'addition' | 'deletion' | 'change' | 'move';
  /** The whole line, cell or paragraph. Empty on the side where there is none. */
  before: string;
  after: string;
  /** For a short value, the words beside it that say what it is. */
  label?: string;
  noise: boolean;
  reason: NoiseReason | undefined;
  /** Of a changed line. Some may be noise while the line is not. */
  edits: Edit[];
  /** Where one of its links led, and where it leads now. */
  link?: { before: string; after: string };
  /** Its line in the new page; for a deletion, the line that it stood before. */
  line: number;
  /** Its line in the old page, or -1. */
  oldLine: number;
  /** What its place is known by in every version of the page, for the user's own verdicts. */
  spot: string;
}

/** The user's own verdicts, by spot. */
export type NoiseOverrides = Readonly<Record<string, 'ignore' | 'always' | undefined>>;
