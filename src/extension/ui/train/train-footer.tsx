import type { JSX } from 'preact';
import { counted, t } from '../../text.ts';
import { Flyout, IconButton } from '../components/buttons.tsx';
import { NameInput } from '../components/name-input.tsx';
import { applyTypedRules, forgetTypedRules } from '../components/rule-editor.tsx';
import { toast } from '../components/toasts.tsx';
import { useAction } from '../hooks/use-action.ts';
import type { Trainer } from './trainer.ts';

interface TrainFooterProps {
  trainer: Trainer;
  /** This is called once the draft has been saved as a wrapper. */
  onSaved: () => void;
}

export function TrainFooter({ trainer, onSaved }: TrainFooterProps): JSX.Element {
  const { id, name, teaching, past } = trainer.draft.value;
  const { lessons } = teaching;
  const save = useAction(async () => {
    await applyTypedRules();
    await trainer.save();
    forgetTypedRules(id);
    toast(t('Saved. It applies by itself on pages like this one.'));
    onSaved();
  });
  const discard = useAction(async () => {
    toast(t('Draft discarded'), { undo: await trainer.discard() });
    forgetTypedRules(id);
  });
  return (
    <footer>
      <button class="primary" disabled={teaching.fields.length === 0} onClick={save}>
        {t('Save wrapper')}
      </button>
      <span class="wrapper-name">
        <NameInput name={name} label={t("The wrapper's name")} onRename={(typed) => trainer.rename(typed)} />
      </span>
      {lessons.length > 0 && (
        <Flyout
          class="quiet"
          label={t('Example pages')}
          face={<span class="count">{counted(lessons.length, '1 page', '{count} pages')}</span>}
        >
          <ul class="lesson-list">
            {lessons.map(({ page, title, url }) => (
              <li key={page}>
                <bdi title={url}>{title}</bdi>
                <IconButton
                  icon="trash"
                  label={t('Forget the labels on {title}', { title })}
                  onClick={() =>
                    void trainer.change((taught) => ({
                      ...taught,
                      lessons: taught.lessons.filter((lesson) => lesson.page !== page),
                    }))
                  }
                />
              </li>
            ))}
          </ul>
          <p class="count aside">{t('To add one, open another page of this site and correct it here.')}</p>
        </Flyout>
      )}
      <IconButton
        icon="undo"
        repeats
        label={t('Undo')}
        disabled={past.length === 0}
        onClick={() => trainer.undo()}
      />
      <IconButton
        icon="trash"
        label={t('Discard the draft')}
        disabled={past.length + teaching.fields.length === 0}
        onClick={discard}
      />
    </footer>
  );
}
