import { defineConfig } from 'vitest/config';
import { bundleAsText } from './scripts/build/bundle-as-text.ts';

const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  plugins: [bundleAsText()],
  test: {
    // The default leaves one of two cores idle, while the slowest tests only wait for a server or a deadline.
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          ...limits,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/firefox'],
          setupFiles: 'test/setup.ts',
        },
      },
      { test: { ...limits, name: 'firefox', include: ['test/firefox/*.test.ts'] } },
    ],
  },
});
