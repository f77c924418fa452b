// The background worker injects this script into each tab that it controls for a watch or a collection.

import { Steering } from '../../capture/steering.ts';
import { isFirstInjection, overlayHosts } from './isolated-world.ts';

if (isFirstInjection('steering'))
  Object.assign(globalThis, { gleanerSteering: new Steering(overlayHosts()) });
