// Rewrites XHTML as HTML that means the same. Unlike an XML parser, it forgives a page that is not well formed.
import { decodeXML } from 'entities/decode';
import { escapeText } from 'entities/escape';
import { type Token, Tokenizer, TokenizerMode } from 'parse5';
import { wordSet } from '../core/page/tags.ts';

const VOID_TAGS = wordSet('area base br col embed frame hr img input link meta param source track wbr');

const CDATA = /<!\[CDATA\[([^]*?)(?:\]\]>|$)/;

/** The content type decides, as in a browser. Only where there is none does an XML declaration count. */
export function isXml(start: string, contentType = ''): boolean {
  const type = contentType.split(';')[0].trim().toLowerCase();
  return type ? /[+/]xml$/.test(type) : /^\s*<\?xml\s/.test(start);
}

/** Returns the content type that a browser gives a file, if its ending says that it is XML. */
export function findXmlType(path: string): string | undefined {
  return /\.(?:xht(?:ml?)?|xml)$/i.test(path) ? 'application/xhtml+xml' : undefined;
}

export function convertXhtml(xhtml: string): string {
  const pieces: string[] = [];
  /** This is the text of the script or style that is open. */
  let code: string | undefined;
  const readSource = ({ location }: Token.Token): string =>
    xhtml.slice(location?.startOffset, location?.endOffset);
  const addText = ({ chars }: Token.CharacterToken): void => {
    if (code === undefined) pieces.push(escapeText(chars));
    else code += chars;
  };
  const tokenizer: Tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag(token) {
        const { tagName, selfClosing } = token;
        const source = readSource(token);
        pieces.push(selfClosing && !VOID_TAGS.has(tagName) ? `${source.slice(0, -2)}></${tagName}>` : source);
        if (selfClosing || (tagName !== 'script' && tagName !== 'style')) return;
        code = '';
        tokenizer.state = TokenizerMode.RAWTEXT;
      },
      onEndTag({ tagName }) {
        if (code) pieces.push(unwrapCode(code, tagName));
        code = undefined;
        // HTML would read `</br>` as a second line break.
        if (!VOID_TAGS.has(tagName)) pieces.push(`</${tagName}>`);
      },
      onDoctype: () => undefined,
      onComment: () => undefined,
      onEof: () => undefined,
      onCharacter: addText,
      onWhitespaceCharacter: addText,
      onNullCharacter: () => undefined,
    },
  );
  // The tokenizer reads CDATA sections only in foreign content.
  tokenizer.inForeignNode = true;
  tokenizer.write(xhtml, true);
  // XML has no quirks mode.
  return `<!doctype html>${pieces.join('')}`;
}

/** A script keeps its entities: those in JSON-LD are decoded once it has been parsed. */
function unwrapCode(code: string, tag: string): string {
  return code
    .split(CDATA)
    .map((piece, index) => (index % 2 === 0 && tag === 'style' ? decodeXML(piece) : piece))
    .join('')
    .replaceAll(`</${tag}`, `<\\/${tag}`);
}
