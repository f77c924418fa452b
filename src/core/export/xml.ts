import { shownColumns, uniqueNames, type Table } from '../tables/table.ts';

/** XML 1.0 cannot carry these at all, even escaped. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

/** One `record` element a row, with an element named after each column. */
export function toXml(table: Table): string {
  const columns = shownColumns(table);
  const names = uniqueNames(columns.map(({ name }) => elementName(name))).map(elementName);
  const recordAt = (row: number): string => {
    const fields = names.map(
      (name, index) => `    <${name}>${escape(columns[index].cells[row])}</${name}>\n`,
    );
    return `  <record>\n${fields.join('')}  </record>\n`;
  };
  const records = Array.from({ length: table.rowCount }, (_, row) => recordAt(row));
  return `<?xml version="1.0" encoding="UTF-8"?>\n<records>\n${records.join('')}</records>\n`;
}

export function withoutForbidden(text: string): string {
  return text.replace(FORBIDDEN, '');
}

function escape(text: string): string {
  return withoutForbidden(text).replace(/[&<>\r]/g, (character) => ESCAPES[character]);
}

/** Letters and digits of any script; `ª`, `µ` and `º` are letters that XML does not allow in a name. */
function elementName(name: string): string {
  const plain = name.replace(/(?:[^\p{L}\p{Nd}\p{Mn}\p{Mc}]|[ªµº])+/gu, '_').replace(/^_|_$/g, '');
  return /^(?!xml)\p{L}/iu.test(plain) ? plain : `_${plain}`;
}
