// A collection from a pasted list of addresses.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { InputError } from '../../../core/errors.ts';
import { isWebAddress, siteOfUrl } from '../../../core/page/addresses.ts';
import { shorten } from '../../../core/page/text.ts';
import { applyLayout, type Layout } from '../../../core/tables/layout.ts';
import { shownColumns } from '../../../core/tables/table.ts';
import { keepShownColumns } from '../../../core/wrappers/shown-columns.ts';
import type { JobLimits } from '../../../jobs/model/job.ts';
import type { CollectionPlan } from '../../../jobs/model/new-jobs.ts';
import { linkTo } from '../../dashboard-links.ts';
import { DEFAULT_LIMITS } from '../../store/collect-draft.ts';
import { counted, t } from '../../text.ts';
import { FieldChoice } from '../collect/field-choice.tsx';
import { LimitsEditor } from '../collect/limits.tsx';
import { requestSample, startCollection } from '../collect/requests.ts';
import { Icon } from '../components/icon.tsx';
import { toastFailure } from '../components/toasts.tsx';
import { allow } from '../watch/requests.ts';
import { inWorker } from '../worker/client.ts';
import type { Sampled } from '../worker/collect-tasks.ts';
import { navigate } from './route.ts';

export function CollectionForm(): JSX.Element {
  // However often it is submitted, this form starts one collection.
  const [id] = useState(() => crypto.randomUUID());
  const [text, setText] = useState('');
  const [found, setFound] = useState<(Sampled & { plan: CollectionPlan }) | 'working'>();
  const [layout, setLayout] = useState<Layout>([]);
  const [limits, setLimits] = useState<JobLimits>({ ...DEFAULT_LIMITS, maxPages: undefined });
  const lines = [...new Set(text.split(/\s+/).filter(Boolean))];
  const wrong = lines.find((line) => !isWebAddress(line));
  const ready = typeof found === 'object' ? { ...found, table: applyLayout(found.table, layout) } : undefined;

  const propose = async (): Promise<void> => {
    if (!(await allow(lines)))
      throw new InputError(t('Without permission for this site, Gleaner cannot collect it.'));
    setFound('working');
    setFound(await inWorker('proposeForAddresses', lines, ...(await requestSample(lines))));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!ready) {
      return void propose().catch((error: unknown) => {
        setFound(undefined);
        toastFailure(error);
      });
    }
    const request = {
      id,
      name: counted(lines.length, '1 page of {site}', '{count} pages of {site}', {
        site: siteOfUrl(lines[0]),
      }),
    };
    const plan = {
      ...ready.plan,
      reading: { ...ready.plan.reading, wrapper: keepShownColumns(ready.table, ready.wrapper) },
      limits,
    };
    startCollection(request, plan, lines).then(
      (isStarted) => isStarted && navigate('collections', request.id),
      toastFailure,
    );
  };

  return (
    <>
      <div class="heading">
        <h2>
          <a href={linkTo('collections')}>{t('Collections')}</a> › {t('From a list of addresses')}
        </h2>
      </div>
      <form class="framed padded watch-body" onSubmit={submit}>
        <label class="setting">
          {t('Addresses of pages of one kind, one a line')}
          <textarea
            class="text-input"
            rows={8}
            spellcheck={false}
            value={text}
            disabled={found === 'working'}
            onInput={({ currentTarget }) => {
              setText(currentTarget.value);
              setFound(undefined);
            }}
          />
        </label>
        {wrong && (
          <p class="fault" role="alert">
            {t('“{line}” is not an http(s) address.', { line: shorten(wrong, 80) })}
          </p>
        )}
        {ready && <FieldChoice table={ready.table} onChange={setLayout} />}
        {ready && <LimitsEditor limits={limits} onChange={setLimits} />}
        <div class="row">
          <button
            class="primary"
            disabled={
              lines.length === 0 ||
              wrong !== undefined ||
              found === 'working' ||
              (ready && shownColumns(ready.table).length === 0)
            }
          >
            {found === 'working' && <Icon name="working" />}
            {ready ? t('Start collecting') : t('Find their fields')}
          </button>
        </div>
      </form>
    </>
  );
}
