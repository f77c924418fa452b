import type { JSX } from 'preact';
import type { OutlinedBlock } from '../../../core/regions/published/method.ts';
import { t } from '../../text.ts';
import type { TabLink } from '../tab/tab-link.ts';

/** A longer list of blocks would be too long to read. The user can still see them on the page. */
const MAX_LISTED = 500;

/** Lists the blocks that VIPS found, numbered as in its paper. Pointing at one highlights it on the page. */
export function BlockTree({
  link,
  blocks,
}: {
  link: TabLink;
  blocks: readonly OutlinedBlock[];
}): JSX.Element {
  const counts: number[] = [];
  return (
    <ul
      class="block-tree"
      aria-label={t('Visual blocks')}
      onPointerLeave={() => link.send({ type: 'spotlight', places: [] })}
    >
      {blocks.slice(0, MAX_LISTED).map(({ depth, coherence, at, text }) => {
        counts.splice(depth, Infinity, (counts[depth] ?? 0) + 1);
        const highlight = (reveal: boolean): void =>
          link.send({ type: 'spotlight', places: [at, ...(at.more ?? [])], reveal });
        return (
          <li key={counts.join()} style={{ paddingInlineStart: `${depth * 12}px` }}>
            <button
              class="quiet"
              onPointerEnter={() => highlight(false)}
              onFocus={() => highlight(false)}
              onClick={() => highlight(true)}
            >
              <b>{counts.join('-')}</b>
              <bdi class="sample">{text}</bdi>
              <span class="count trailing">{t('coherence {degree}', { degree: coherence })}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
