// Keeps the dashboard's route in its address, so that links and the Back button work.
import { signal } from '@preact/signals';
import { linkTo } from '../../dashboard-links.ts';

const read = (): string[] => location.hash.slice(1).split('/').filter(Boolean).map(decodeURIComponent);

export const route = signal(read());

addEventListener('hashchange', () => (route.value = read()));

export function navigate(...parts: string[]): void {
  location.hash = linkTo(...parts);
}
