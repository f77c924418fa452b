import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { InputError } from '../../core/errors.ts';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPLICATIONS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** Finds the installed Chromium, Chrome or Edge, or the one that `GLEANER_BROWSER` names. */
export function findBrowser(environment: NodeJS.ProcessEnv = process.env): string | undefined {
  const chosen = environment.GLEANER_BROWSER;
  if (chosen && !isProgram(chosen))
    throw new InputError(`GLEANER_BROWSER is "${chosen}", which is not a program.`);
  if (chosen) return chosen;
  const within = (folders: (string | undefined)[], files: string[]): string[] =>
    files.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : [])));
  return [
    ...within(environment.PATH?.split(delimiter) ?? [], COMMANDS),
    ...within(
      ['/Applications', join(homedir(), 'Applications')],
      MAC_APPLICATIONS.map((name) => `${name}.app/Contents/MacOS/${name}`),
    ),
    ...within(
      [environment.LOCALAPPDATA, environment.PROGRAMFILES, environment['PROGRAMFILES(X86)']],
      WINDOWS_PROGRAMS,
    ),
  ].find(isProgram);
}

/** Chromium refuses to start its sandbox as root. */
export function canSandbox(): boolean {
  return process.getuid?.() !== 0;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
