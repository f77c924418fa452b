// Edits a wrapper's name, pattern and rules, with a live preview on an example or a saved page.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import {
  addField,
  changeField,
  findFreeName,
  removeField,
  renameField,
  setMany,
  writeRules,
} from '../../../core/wrappers/training/restructuring.ts';
import type { TrainingSet } from '../../../core/wrappers/training/training-set.ts';
import type { FieldPath } from '../../../core/wrappers/model/catalog.ts';
import type { ValueType } from '../../../core/wrappers/model/values.ts';
import type { Field } from '../../../core/wrappers/model/wrapper.ts';
import { linkTo } from '../../dashboard-links.ts';
import { type SavedWrapper, wrappers } from '../../store/wrappers.ts';
import { formatRecordCount, t } from '../../text.ts';
import { IconButton } from '../components/buttons.tsx';
import { FileButton } from '../components/file-button.tsx';
import { Grid } from '../components/grid.tsx';
import { NameInput } from '../components/name-input.tsx';
import { applyTypedRules, RuleEditor } from '../components/rule-editor.tsx';
import { toast, toastFailure } from '../components/toasts.tsx';
import { useAction } from '../hooks/use-action.ts';
import { useLoaded } from '../hooks/use-loaded.ts';
import { inWorker } from '../worker/client.ts';
import { navigate } from './route.ts';
import { useWrapperEdits } from './use-wrapper-edits.ts';
import { WrapperVersions } from './wrapper-versions.tsx';

type ApplyEdit = (change: (teaching: TrainingSet) => TrainingSet) => void;

/** An id that nothing is saved under starts a new wrapper. */
export function WrapperEditor({ id }: { id: string }): JSX.Element | null {
  const blank: SavedWrapper = {
    id,
    wrapper: { name: t('New wrapper'), pattern: 'https://example.com/*', fields: [] },
    manual: [],
    lessons: [],
    savedAt: 0,
    earlier: [],
  };
  const saved = useLoaded(async () => (await wrappers.get(id)) ?? blank, [id], { follows: ['wrappers'] });
  return saved ? <Editor stored={saved} /> : null;
}

function Editor({ stored }: { stored: SavedWrapper }): JSX.Element {
  const edits = useWrapperEdits(stored);
  const { edited } = edits;
  const wrapper = { ...stored.wrapper, ...edited };
  const change: ApplyEdit = (edit) => edits.change((old) => ({ ...old, ...edit(old) }));
  const save = useAction(async () => {
    await applyTypedRules();
    await edits.save();
    toast(t('Saved'));
    navigate('wrappers');
  });
  const setting = (label: string, key: 'name' | 'pattern'): JSX.Element => (
    <label class="setting">
      {label}
      <input
        class="text-input"
        value={wrapper[key]}
        spellcheck={false}
        onInput={({ currentTarget }) => edits.change((old) => ({ ...old, [key]: currentTarget.value }))}
      />
    </label>
  );
  return (
    <>
      <div class="heading">
        <h2>
          <a href={linkTo('wrappers')}>{t('Wrappers')}</a> › {wrapper.name}
        </h2>
        {edits.isUnsaved && (
          <button onClick={() => toast(t('Changes discarded'), { undo: edits.discard() })}>
            {t('Discard changes')}
          </button>
        )}
        <button
          class="primary"
          disabled={wrapper.fields.length === 0 || !wrapper.name.trim() || !wrapper.pattern.trim()}
          onClick={save}
        >
          {t('Save')}
        </button>
      </div>
      <div class="settings-row">
        {setting(t('Name'), 'name')}
        {setting(t('Addresses, with * for anything'), 'pattern')}
      </div>
      {wrapper.machines ? (
        <p class="count">{t('WIEN or SoftMealy learned this wrapper, so it has no rules to edit.')}</p>
      ) : (
        <Fields fields={wrapper.fields} lists={[]} change={change} />
      )}
      <LivePreview wrapper={wrapper} lessons={edited.lessons} />
      <WrapperVersions saved={stored} />
    </>
  );
}

function Fields({
  fields,
  lists,
  change,
}: {
  fields: readonly Field[];
  lists: FieldPath;
  change: ApplyEdit;
}): JSX.Element {
  const add = (name: string, isList: boolean): void =>
    change((teaching) => addField(teaching, lists, findFreeName(teaching, lists, name), isList));
  return (
    <div class="fields">
      {fields.map((field) => (
        <FieldRow key={field.name} field={field} path={[...lists, field.name]} change={change} />
      ))}
      <div class="row">
        <IconButton
          icon="add"
          label={t('Add a field')}
          text={t('Field')}
          onClick={() => add(t('Field'), false)}
        />
        <IconButton icon="add" label={t('Add a list')} text={t('List')} onClick={() => add('items', true)} />
      </div>
    </div>
  );
}

function FieldRow({
  field,
  path,
  change,
}: {
  field: Field;
  path: FieldPath;
  change: ApplyEdit;
}): JSX.Element {
  const { name } = field;
  const types: Record<ValueType, string> = {
    text: t('Text'),
    link: t('Link'),
    image: t('Image'),
    rating: t('Rating'),
  };
  const rename = (typed: string): void => {
    try {
      change((teaching) => renameField(teaching, path, typed));
    } catch (error) {
      toastFailure(error);
    }
  };
  return (
    <div class="field-row">
      <div>
        <b>
          <NameInput name={name} label={t('Rename {name}', { name })} onRename={rename} />
        </b>
        {field.type === 'list' ? (
          <p class="count">{t('A list')}</p>
        ) : (
          <p class="row count">
            <select
              class="text-input"
              value={field.type}
              aria-label={t('What {name} takes', { name })}
              onChange={({ currentTarget }) =>
                change((teaching) =>
                  changeField(teaching, path, (old) =>
                    old.type === 'list' ? old : { ...old, type: currentTarget.value as ValueType },
                  ),
                )
              }
            >
              {Object.entries(types).map(([type, label]) => (
                <option key={type} value={type}>
                  {label}
                </option>
              ))}
            </select>
            <label>
              <input
                type="checkbox"
                checked={field.many}
                onChange={() => change((teaching) => setMany(teaching, path, !field.many))}
              />{' '}
              {t('Several')}
            </label>
          </p>
        )}
      </div>
      <RuleEditor field={field} onWrite={(text) => change((teaching) => writeRules(teaching, path, text))} />
      <IconButton
        icon="trash"
        label={t('Remove {name}', { name })}
        onClick={() => change((teaching) => removeField(teaching, path))}
      />
      {field.type === 'list' && <Fields fields={field.fields} lists={path} change={change} />}
    </div>
  );
}

function LivePreview({ wrapper, lessons }: Pick<SavedWrapper, 'wrapper' | 'lessons'>): JSX.Element {
  const [opened, setOpened] = useState<{ page: string; title: string }[]>([]);
  const pages = [...lessons, ...opened];
  const [key, setKey] = useState(pages[0]?.page);
  const preview = useLoaded(
    async () => (key && wrapper.fields.length > 0 ? inWorker('preview', wrapper, key) : undefined),
    [wrapper.fields, key],
    // The preview would otherwise flicker as the user types a rule.
    { fallback: undefined, keepsPrevious: true },
  );
  const openFile = async (bytes: Uint8Array): Promise<void> => {
    const page = crypto.randomUUID();
    setOpened([...opened, { page, title: (await inWorker('cacheHtml', page, bytes)) || t('Saved page') }]);
    setKey(page);
  };
  return (
    <section>
      <div class="heading">
        <h3>
          {t('Preview')} <span class="count">{preview && formatRecordCount(preview.table.rowCount)}</span>
        </h3>
        {pages.length > 0 && (
          <select
            class="text-input"
            value={key}
            aria-label={t('Page to preview on')}
            onChange={({ currentTarget }) => setKey(currentTarget.value)}
          >
            {pages.map(({ page, title }) => (
              <option key={page} value={page}>
                {title}
              </option>
            ))}
          </select>
        )}
        <FileButton label={t('Try a saved page')} accept=".html,.htm,.mhtml" onFile={openFile} />
      </div>
      <div class="framed">
        {preview ? (
          <Grid table={preview.table} />
        ) : (
          <p class="count aside">{t('Open a saved page to see what the rules find as you type.')}</p>
        )}
      </div>
    </section>
  );
}
