import type { JSX } from 'preact';
import { METHOD_NAMES, METHODS, type MethodName } from '../../../core/regions/published/catalog.ts';
import { t } from '../../text.ts';

export type MethodChoice = MethodName | 'auto' | 'compare';

export function parseMethodChoice(text: string): MethodChoice {
  return [...METHOD_NAMES, 'compare' as const].find((name) => name === text) ?? 'auto';
}

export function MethodMenu({
  choice,
  onChoose,
}: {
  choice: MethodChoice;
  onChoose: (choice: MethodChoice) => void;
}): JSX.Element {
  return (
    <select
      class="method-menu"
      aria-label={t('How to find lists')}
      title={t('How to find lists')}
      value={choice}
      onChange={({ currentTarget }) => onChoose(parseMethodChoice(currentTarget.value))}
    >
      <option value="auto">{t('Auto')}</option>
      <option value="compare">{t('Compare')}</option>
      <optgroup label={t('Published methods')}>
        {METHOD_NAMES.map((name) => (
          <option key={name} value={name}>
            {METHODS[name].title}
          </option>
        ))}
      </optgroup>
    </select>
  );
}
