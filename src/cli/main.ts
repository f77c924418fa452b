#!/usr/bin/env node
import { version } from '../../package.json';
import { InputError } from '../core/errors.ts';
import { type Command, Exit, UsageError } from './command.ts';
import { collect } from './commands/collect.ts';
import { diff } from './commands/diff.ts';
import { extract } from './commands/extract.ts';
import { learn } from './commands/learn.ts';
import { regions } from './commands/regions.ts';
import { repair } from './commands/repair.ts';
import { watch } from './commands/watch.ts';
import { report } from './output/terminal.ts';

const COMMANDS = new Map<string, Command>(
  Object.entries({ regions, learn, extract, repair, diff, watch, collect }),
);

const HELP = `Gleaner gets the data out of web pages.

Usage: gleaner COMMAND [options]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join('\n')}

"gleaner COMMAND --help" describes a command, and "gleaner --version" prints the version.`;

function asksForHelp(args: string[]): boolean {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return flags.includes('--help') || flags.includes('-h');
}

async function main([name, ...args]: string[]): Promise<Exit> {
  const command = COMMANDS.get(name);
  if (command && !asksForHelp(args)) return command.run(args);
  if (command) console.log(command.help);
  else if (name === '--version') console.log(version);
  else if (name === 'help' || asksForHelp([name])) console.log(COMMANDS.get(args[0])?.help ?? HELP);
  else if (name) throw new UsageError(`There is no command "${name}".`);
  else {
    console.error(HELP);
    return Exit.usage;
  }
  return Exit.done;
}

// A reader that has seen enough, as `head` has, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') report(`Could not write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? Exit.done : Exit.failed);
});

const args = process.argv.slice(2);
try {
  process.exitCode = await main(args);
} catch (error) {
  if (!(error instanceof UsageError || error instanceof InputError)) throw error;
  report(error.message);
  if (error instanceof UsageError)
    console.error(`See "gleaner ${COMMANDS.has(args[0]) ? `${args[0]} ` : ''}--help".`);
  process.exitCode = error instanceof UsageError ? Exit.usage : Exit.failed;
}
