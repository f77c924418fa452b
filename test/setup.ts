import fc from 'fast-check';

// A fixed seed, so that a property that fails here fails everywhere.
fc.configureGlobal({ seed: 1, numRuns: 100 });
