import { rowsOf, uniqueNames, type Data, type Table } from '../tables/table.ts';

/** XML 1.0 cannot carry these at all, even escaped. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

/** One `record` element a row, with an element for each field. A list's members are `item` elements. */
export function toXml(table: Table): string {
  const records = (table.nested ?? rowsOf(table)).map((record) => elementOf('record', record, '  '));
  return `<?xml version="1.0" encoding="UTF-8"?>\n<records>\n${records.join('')}</records>\n`;
}

/** Recurses as deep as a wrapper's lists are nested, which is limited. */
function elementOf(name: string, value: Data | Data[string], indent: string): string {
  if (value === null || typeof value === 'string')
    return `${indent}<${name}>${escape(value ?? '')}</${name}>\n`;
  const names = Array.isArray(value)
    ? value.map(() => 'item')
    : uniqueNames(Object.keys(value).map(elementName)).map(elementName);
  const children = Object.values<Data | Data[string]>(value).map((child, index) =>
    elementOf(names[index], child, `${indent}  `),
  );
  return `${indent}<${name}>\n${children.join('')}${indent}</${name}>\n`;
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
