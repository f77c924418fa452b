// Writes a run's rows as they arrive.

import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { toCsv } from '../../core/export/delimited.ts';
import { toJson } from '../../core/export/formats.ts';
import { XML_CLOSE, XML_OPENING, writeXmlRecords } from '../../core/export/xml.ts';
import type { Table } from '../../core/tables/table.ts';
import type { Batch } from '../../jobs/model/progress.ts';
import type { WrapperReading } from '../../jobs/model/reading.ts';
import { TableBuilder } from '../../jobs/model/table.ts';
import { AtomicFile } from '../atomic-file.ts';
import { Output } from './output.ts';
import { writeStdout } from '../stdout.ts';

/** A text format is written as its opening, a piece for each part of the table, and its close. */
interface Streaming {
  open: (empty: Table) => string;
  part: (table: Table, isFirst: boolean) => string;
  close: string;
}

const STREAMS: Partial<Record<Output['format'], Streaming>> = {
  csv: {
    open: toCsv,
    part: (table) => toCsv(table).slice(toCsv({ ...table, rowCount: 0 }).length),
    close: '',
  },
  jsonl: {
    open: () => '',
    part: ({ nested = [] }) => nested.map((row) => `${toJson(row)}\n`).join(''),
    close: '',
  },
  json: {
    open: () => '[',
    part: ({ nested = [] }, isFirst) => (isFirst ? '' : ',') + toJson(nested, 2).slice(1, -2),
    close: '\n]\n',
  },
  xml: { open: () => XML_OPENING, part: writeXmlRecords, close: XML_CLOSE },
};

export class RowStream {
  private readonly builder: TableBuilder;
  private readonly streaming: Streaming | undefined;
  /** A workbook and a terminal's table can only be made whole. */
  private readonly held: Batch[] = [];
  private file: AtomicFile | undefined;
  private isFirst = true;

  constructor(
    private readonly output: Output,
    reading: WrapperReading,
  ) {
    this.builder = new TableBuilder(reading);
    this.streaming = STREAMS[output.format];
  }

  async add(batch: Batch): Promise<void> {
    const { source: page, problem, records } = batch;
    if (records.length === 0) return;
    if (this.output.format === 'lines')
      await this.write(records.map((data) => `${toJson({ page, data, problem })}\n`).join(''));
    else if (!this.streaming) this.held.push(batch);
    else
      await this.write(
        (this.isFirst ? this.streaming.open(this.builder.build([], true)) : '') +
          this.streaming.part(this.builder.build([batch], true), this.isFirst),
      );
    this.isFirst = false;
  }

  /**
   * With no rows, a file from an earlier run is left as it is, and so it is after a failure, whose rows go beside it.
   * Returns where they went in that case.
   */
  async finish(hasFailed: boolean): Promise<string | undefined> {
    if (this.isFirst) return undefined;
    const { path } = this.output;
    const existing = path && hasFailed ? await stat(path).catch(() => undefined) : undefined;
    const aside =
      path && existing?.isFile() && existing.size > 0
        ? `${path.slice(0, path.length - extname(path).length)}.partial${extname(path)}`
        : undefined;
    if (this.held.length > 0)
      await this.output.finish([{ page: '', table: this.builder.build(this.held) }], false, aside);
    else {
      await this.write(this.streaming?.close ?? '');
      await this.file?.commit(aside);
    }
    return aside;
  }

  /** Drops a file that was not finished. */
  async close(): Promise<void> {
    await this.file?.close();
  }

  private async write(text: string): Promise<void> {
    const { path } = this.output;
    await (path ? (this.file ??= await AtomicFile.open(path)).write(text) : writeStdout(text));
  }
}
