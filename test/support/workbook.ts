import { strFromU8, unzipSync } from 'fflate';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The first sheet's cells: strings, numbers, and null where a cell is empty. Throws on a formula. */
export function readWorkbook(bytes: Uint8Array) {
  const files = unzipSync(bytes);
  const sheet = strFromU8(files['xl/worksheets/sheet1.xml']);
  if (/<f[ >]/.test(sheet)) throw new Error('The sheet holds a formula.');
  const strings = [
    ...strFromU8(files['xl/sharedStrings.xml']).matchAll(/<si><t[^>]*>([^<]*)<\/t><\/si>/g),
  ].map(([, text]) => text.replace(/&(\w+);/g, (_, name) => ENTITIES[name]));
  return [...sheet.matchAll(/<row[^>]*>(.*?)<\/row>/gs)].map(([, row]) => {
    const cells: (string | number | null)[] = [];
    for (const [, letter, attributes, value] of row.matchAll(/<c r="([A-Z])\d+"([^>]*)><v>([^<]*)<\/v>/g)) {
      while (cells.length < letter.charCodeAt(0) - 65) cells.push(null);
      cells.push(attributes.includes('t="s"') ? strings[Number(value)] : Number(value));
    }
    return cells;
  });
}
