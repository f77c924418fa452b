// Shows a field's name in the preview, with a menu of its other actions.
import type { JSX } from 'preact';
import {
  findFreeName,
  nestField,
  removeField,
  renameField,
  setMany,
  writeRules,
} from '../../../core/wrappers/training/restructuring.ts';
import type { TrainingSet } from '../../../core/wrappers/training/training-set.ts';
import { keyOfPath, nodeAt, type FieldPath } from '../../../core/wrappers/model/catalog.ts';
import type { ValueField } from '../../../core/wrappers/model/wrapper.ts';
import { t } from '../../text.ts';
import { closeFlyoutAround, Flyout } from '../components/buttons.tsx';
import { Icon } from '../components/icon.tsx';
import { NameInput } from '../components/name-input.tsx';
import { RuleEditor } from '../components/rule-editor.tsx';
import type { Trainer } from './trainer.ts';

interface FieldHeaderProps {
  trainer: Trainer;
  path: FieldPath;
  field: ValueField;
}

export function FieldHeader({ trainer, path, field }: FieldHeaderProps): JSX.Element {
  const { name } = field;
  const {
    id,
    teaching: { fields, manual },
  } = trainer.draft.value;
  const lists = path.slice(0, -1);
  const parent = nodeAt(fields, lists);
  const neighbour = (parent?.type === 'list' ? parent.fields : fields).find(({ type }) => type === 'list');
  const item = (label: string, change: (teaching: TrainingSet) => TrainingSet): JSX.Element => (
    <button
      class="quiet menu-item"
      onClick={({ currentTarget }) => {
        closeFlyoutAround(currentTarget);
        void trainer.change(change);
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="column-header">
      <NameInput
        name={name}
        label={t('Rename {name}', { name })}
        onRename={(typed) => void trainer.change((teaching) => renameField(teaching, path, typed))}
      />
      <Flyout
        class="quiet square lasting"
        label={t('Options for {name}', { name })}
        face={<Icon name="down" />}
      >
        {item(field.many ? t('Take only one value') : t('Take several values'), (teaching) =>
          setMany(teaching, path, !field.many),
        )}
        {item(t('Start a nested list with this field'), (teaching) =>
          nestField(teaching, path, findFreeName(teaching, lists, t('{name} list', { name }))),
        )}
        {neighbour &&
          item(t('Group the records under this field'), (teaching) =>
            nestField(teaching, path, findFreeName(teaching, lists, t('groups')), neighbour.name),
          )}
        {item(t('Remove this field'), (teaching) => removeField(teaching, path))}
        <details class="rules">
          <summary>{t('Rules')}</summary>
          <RuleEditor
            field={field}
            keepAs={`${id} ${keyOfPath(path)}`}
            onWrite={(text) => trainer.tryChange((teaching) => writeRules(teaching, path, text))}
          />
          {manual.includes(keyOfPath(path)) &&
            item(t('Learn from the labels again'), (teaching) => writeRules(teaching, path, undefined))}
          {parent && (
            <>
              <p class="count">{t('Its records')}</p>
              <RuleEditor
                field={parent}
                keepAs={`${id} ${keyOfPath(lists)} under ${name}`}
                onWrite={(text) => trainer.tryChange((teaching) => writeRules(teaching, lists, text))}
              />
            </>
          )}
        </details>
      </Flyout>
    </div>
  );
}
