// Turns what the user did into statements for the draft.
import { CARRIED_TYPES, CARRIERS } from '../../../core/page/attribute-values.ts';
import type { Extent } from '../../../core/page/page.ts';
import { findShown, isText } from '../../../core/page/tree.ts';
import type { Column, Table } from '../../../core/tables/table.ts';
import { addressOf, isWithin } from '../../../core/wrappers/training/addressing.ts';
import { state, type Statement } from '../../../core/wrappers/training/labelling.ts';
import { freeName } from '../../../core/wrappers/training/restructuring.ts';
import type { TrainingSet } from '../../../core/wrappers/training/training-set.ts';
import { type FieldPath, keyOfPath } from '../../../core/wrappers/catalog.ts';
import { typeForKind, type ValueType } from '../../../core/wrappers/values.ts';
import { t } from '../../text.ts';
import { toast } from '../components/toasts.tsx';
import { MAIN_LIST, type Trainer } from './trainer.ts';

/** Something on the page that the user has pointed out. */
export interface Selection {
  at: Extent;
  type: ValueType;
}

/** A click takes text if there is any. */
export function selectionAt({ open: { page } }: Trainer, at: Extent): Selection {
  const has = (test: typeof isText): boolean => findShown(page, at, test).length > 0;
  const carried = CARRIED_TYPES.findLast((type) => has(CARRIERS[type].holds));
  return { at, type: has(isText) ? 'text' : (carried ?? 'text') };
}

export function labelAs(trainer: Trainer, at: Extent, path: FieldPath): Promise<boolean> {
  if (trainer.draft.value.teaching.manual.includes(keyOfPath(path)))
    toast(
      t(
        'The rule for {name} was written by hand, and stays as it is. Its menu can learn it from the labels again.',
        { name: path[path.length - 1] },
      ),
      { isFailure: true },
    );
  return trainer.change((teaching) => {
    const address = addressOf(trainer.open.page, trainer.tree, at, path.slice(0, -1));
    return state(teaching, trainer.source, { address, field: path[path.length - 1], label: { at } });
  });
}

export function labelAsNew(trainer: Trainer, { at, type }: Selection, name: string): Promise<boolean> {
  return trainer.change((teaching) => {
    const address = addressOf(trainer.open.page, trainer.tree, at);
    return state(teaching, trainer.source, {
      address,
      field: freeName(
        teaching,
        address.map(({ list }) => list),
        name,
      ),
      type,
      label: { at },
    });
  });
}

/** The name of the detected column that a selection is in, if there is one. */
export function nameFor({ open }: Trainer, detected: Table | undefined, { at, type }: Selection): string {
  const holdsIt = (key: string): boolean =>
    open.sources.some(
      ({ column, cells }) =>
        column === key && cells.some((cell) => cell && (isWithin(at, cell) || isWithin(cell, at))),
    );
  const names = {
    text: open.page.nodes[at.start].tag === 'h1' ? t('Title') : t('Field'),
    link: t('Link'),
    image: t('Image'),
    rating: t('Rating'),
  };
  return (
    detected?.columns.find((column) => typeForKind(column.kind) === type && holdsIt(column.key))?.name ??
    names[type]
  );
}

export function isKept({ preview }: Trainer, { name, cells }: Column): boolean {
  const kept = preview.value?.table.columns ?? [];
  return kept.some(
    (column) => column.name === name || column.cells.every((cell, row) => cell === cells[row]),
  );
}

/** Labels a detected column by its first and last values and its first gap; by the first alone if those conflict. */
export function keepColumn(trainer: Trainer, column: Column): Promise<boolean> {
  const { open, source } = trainer;
  const places = open.sources.find((each) => each.column === column.key)?.cells ?? [];
  const rows = [...places.keys()];
  const filled = rows.filter((row) => places[row] && column.cells[row]);
  const labelRows =
    (chosen: readonly (number | undefined)[]) =>
    (teaching: TrainingSet): TrainingSet => {
      if (isKept(trainer, column)) return teaching;
      const list = teaching.fields.find(({ type }) => type === 'list')?.name ?? MAIN_LIST;
      const field = freeName(teaching, [list], column.name);
      const statementOf = (row: number): Statement => {
        const at = places[row];
        return {
          address: [{ list, at: open.records[row] }],
          field,
          type: typeForKind(column.kind),
          label: at && column.cells[row] ? { at, text: column.cells[row] } : undefined,
        };
      };
      return chosen
        .filter((row) => row !== undefined)
        .reduce((taught, row) => state(taught, source, statementOf(row)), teaching);
    };
  return trainer.change(
    labelRows([filled[0], filled.at(-1), rows.find((row) => !column.cells[row])]),
    labelRows([filled[0]]),
  );
}
