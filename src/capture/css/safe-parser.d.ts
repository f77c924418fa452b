// The package declares only its parsing function, and not the class behind it.
declare module 'postcss-safe-parser/lib/safe-parser.js' {
  import type { Input, Root } from 'postcss';

  export default class SafeParser {
    readonly root: Root;
    constructor(input: Input);
    parse(): void;
    precheckMissedSemicolon(): void;
  }
}
