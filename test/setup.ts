import fc from 'fast-check';

// A fixed seed, so that a property that fails here fails everywhere.
fc.configureGlobal({ seed: 1, numRuns: 100 });

// The servers of these tests are on loopback, where the developer's own proxy could not reach them.
for (const name of Object.keys(process.env))
  if (/^(?:https?|no)_proxy$/i.test(name)) delete process.env[name];
