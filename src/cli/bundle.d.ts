declare module '*?bundle' {
  /** It is the module and its imports as one expression; see `scripts/build/bundle-as-text.ts`. */
  const source: string;
  export default source;
}
