import type { ComponentChildren, JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { t } from '../../text.ts';
import { Notice } from './notice.tsx';

/** Shows a view's failure. Without it, the view would look empty, or busy for ever. */
export function ErrorBoundary({
  children,
  onRetry,
}: {
  children: ComponentChildren;
  onRetry?: () => void;
}): JSX.Element {
  const [error, reset]: [unknown, () => void] = useErrorBoundary();
  if (error === undefined) return <>{children}</>;
  const retry = (): void => {
    onRetry?.();
    reset();
  };
  return (
    <Notice icon="warning" title={t('This could not be shown')} text={messageOf(error)}>
      <button onClick={retry}>{t('Try again')}</button>
    </Notice>
  );
}
