// A saved page's main list as a workbook: node table.mjs PAGE.html OUT.xlsx
import { readFile, writeFile } from 'node:fs/promises';
import { exportTable, findRegions, readPage, rowsOf } from 'gleaner';

const [input, output] = process.argv.slice(2);
const list = findRegions(readPage(await readFile(input))).find(({ kind }) => kind === 'data');
if (!list) throw new Error(`${input} has no list.`);

console.log(JSON.stringify(rowsOf(list.table)[0]));
await writeFile(output, await exportTable(list.table, 'xlsx'));
