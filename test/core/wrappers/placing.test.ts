import { expect, test } from 'vitest';
import { findText } from '../../../src/core/wrappers/learning/occurrences.ts';
import { placeItems } from '../../../src/core/wrappers/learning/placing.ts';
import { tokensOf } from '../../../src/core/wrappers/model/tokens.ts';
import { pageOf } from '../../support/pages.ts';

test('items are placed even when the likeliest places of the first come after the last', () => {
  const tokens = tokensOf(pageOf(`<nav><b>Oak</b><b>Elm</b></nav>${'<p>Oak</p>'.repeat(20)}`));
  const [oaks, elms] = ['Oak', 'Elm'].map((text) => findText(tokens, text));
  expect(placeItems(tokens, [[oaks], [elms]])).toMatchObject([{ cores: [oaks[0], elms[0]] }]);
});
