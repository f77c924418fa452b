// Plots a number on a page over the page's saved versions.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Series } from '../../../core/changes/figures.ts';
import type { PageVersion } from '../../store/versions.ts';
import { t, formatTime } from '../../text.ts';
import { Notice } from '../components/notice.tsx';
import { useLoaded } from '../hooks/use-loaded.ts';
import { inWorker } from '../worker/client.ts';

/** These are in the plot's own units, which are scaled to fit. The margins leave room for the axes' labels. */
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 300, 90, 24, 16, 34];

export function Figures({ versions }: { versions: readonly PageVersion[] }): JSX.Element {
  const keys = versions.map(({ key }) => key);
  const all = useLoaded(() => inWorker('findSeries', keys), [keys.join()]);
  const [chosen, setChosen] = useState(0);
  if (!all) return <Notice icon="working" title={t('Reading the versions…')} />;
  if (all.length === 0) return <Notice icon="history" title={t('No number on this page has changed yet')} />;
  return (
    <div class="figures">
      <select
        class="text-input"
        aria-label={t('Figure')}
        onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}
      >
        {all.map(({ name }, index) => (
          <option key={name} selected={index === chosen}>
            {name}
          </option>
        ))}
      </select>
      <Plot series={all[chosen] ?? all[0]} times={versions.map(({ at }) => at)} />
    </div>
  );
}

function Plot({
  series: { name, points },
  times,
}: {
  series: Series;
  times: readonly number[];
}): JSX.Element {
  const byValue = points.toSorted((a, b) => a.value - b.value);
  const [lowest, highest, first, last] = [
    byValue[0],
    byValue[byValue.length - 1],
    points[0],
    points[points.length - 1],
  ];
  const x = (version: number): number =>
    LEFT +
    ((WIDTH - LEFT - RIGHT) * (times[version] - times[first.version])) /
      (times[last.version] - times[first.version] || 1);
  const y = (value: number): number =>
    HEIGHT - BOTTOM - ((HEIGHT - BOTTOM - TOP) * (value - lowest.value)) / (highest.value - lowest.value);
  // A figure holds until the next version shows another, so the line steps.
  const path = points
    .map(({ version, value }, index) =>
      index === 0 ? `M${x(version)} ${y(value)}` : `H${x(version)}V${y(value)}`,
    )
    .join('');
  return (
    <svg
      class="plot"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`${name}: ${points.map(({ text }) => text).join(', ')}`}
    >
      {[lowest, highest].map(({ value, text }) => (
        <g key={value}>
          <line x1={LEFT} x2={WIDTH - RIGHT} y1={y(value)} y2={y(value)} />
          <text x={LEFT - 10} y={y(value) + 4} text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      {[first, last].map(({ version }, index) => (
        <text key={version} x={x(version)} y={HEIGHT - 8} text-anchor={index === 0 ? 'start' : 'end'}>
          {formatTime(times[version])}
        </text>
      ))}
      <path d={path} />
      {points.map(({ version, value, text }) => (
        <circle key={version} cx={x(version)} cy={y(value)} r={4}>
          <title>{`${text} · ${formatTime(times[version])}`}</title>
        </circle>
      ))}
    </svg>
  );
}
