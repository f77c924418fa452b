import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { printRule } from '../../../core/wrappers/rules/notation.ts';
import type { Field } from '../../../core/wrappers/wrapper.ts';
import { t } from '../../text.ts';

interface Props {
  field: Field;
  /** Rejects, or throws, if the text is no rule. */
  onWrite: (text: string) => Promise<void> | void;
}

/** A pause in typing, after which the rule is tried. */
const TYPING_PAUSE_MS = 350;

/** A field's rules as text, one to a line, applied as the user types. */
export function RuleEditor({ field, onWrite }: Props): JSX.Element {
  const written = (field.type === 'list' || field.many ? field.items : field.rules).map(printRule).join('\n');
  const [typed, setTyped] = useState<string>();
  const [fault, setFault] = useState('');
  const write = useRef(onWrite);
  write.current = onWrite;
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => {
      new Promise((resolve) => resolve(write.current(typed))).then(
        () => setFault(''),
        (error: unknown) => setFault(messageOf(error)),
      );
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const area = useRef<HTMLTextAreaElement>(null);
  // Rules that were learned anew replace what was typed, unless the user is still typing.
  useEffect(() => {
    if (document.activeElement !== area.current) setTyped(undefined);
  }, [written]);
  return (
    <div class="rule-editor">
      <textarea
        ref={area}
        class="text-input"
        value={typed ?? written}
        placeholder={t('A CSS selector, or a rule such as SkipTo("Price:")')}
        aria-label={t('Rule for {name}', { name: field.name })}
        aria-invalid={fault !== ''}
        spellcheck={false}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <p class="fault" role="alert">
        {fault}
      </p>
    </div>
  );
}
