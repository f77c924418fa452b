import { stripControlCharacters } from '../page/text.ts';
import { type Data, shownColumns, type Table, uniqueNames } from '../tables/table.ts';

type Value = Data | Data[string];
type Entry = [name: string, value: Value];

/** XML 1.0 cannot carry these at all, even escaped. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

export const XML_OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<records>\n';
export const XML_CLOSE = '</records>\n';

/** One `record` element a row, with an element for each field. A list's members are `item` elements. */
export function toXml(table: Table): string {
  return XML_OPENING + xmlRecords(table) + XML_CLOSE;
}

export function xmlRecords(table: Table): string {
  // An object would put a column named "2024" before the others.
  const columns = shownColumns(table);
  const rows =
    table.nested?.map(Object.entries<Value>) ??
    Array.from({ length: table.rowCount }, (_, row) =>
      columns.map(({ name, cells }): Entry => [name, cells[row]]),
    );
  return rows.map((entries) => groupOf('record', entries, '  ')).join('');
}

function groupOf(name: string, entries: readonly Entry[], indent: string): string {
  const names = uniqueNames(entries.map(([key]) => elementName(key))).map(elementName);
  return parentOf(
    name,
    entries.map(([, value], index) => elementOf(names[index], value, `${indent}  `)),
    indent,
  );
}

/** Recurses as deep as a wrapper's lists are nested, which is limited. */
function elementOf(name: string, value: Value, indent: string): string {
  if (value === null || typeof value === 'string')
    return `${indent}<${name}>${escape(value ?? '')}</${name}>\n`;
  if (!Array.isArray(value)) return groupOf(name, Object.entries(value), indent);
  return parentOf(
    name,
    value.map((item) => elementOf('item', item, `${indent}  `)),
    indent,
  );
}

function parentOf(name: string, children: readonly string[], indent: string): string {
  return `${indent}<${name}>\n${children.join('')}${indent}</${name}>\n`;
}

export function withoutForbidden(text: string): string {
  return text.replace(FORBIDDEN, '');
}

function escape(text: string): string {
  return withoutForbidden(stripControlCharacters(text)).replace(
    /[&<>\r]/g,
    (character) => ESCAPES[character],
  );
}

/** Letters and digits of any script; `ª`, `µ` and `º` are letters that XML does not allow in a name. */
function elementName(name: string): string {
  const plain = name.replace(/(?:[^\p{L}\p{Nd}\p{Mn}\p{Mc}]|[ªµº])+/gu, '_').replace(/^_|_$/g, '');
  return /^(?!xml)\p{L}/iu.test(plain) ? plain : `_${plain}`;
}
