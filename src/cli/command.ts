// What the commands share: their shape, their exit statuses and the reading of their arguments.
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { messageOf } from '../core/errors.ts';

export const Exit = { done: 0, failed: 1, usage: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

export interface Command {
  summary: string;
  help: string;
  run(args: string[]): Promise<Exit>;
}

/** The command was called wrongly, as opposed to given a bad page. */
export class UsageError extends Error {}

type Arguments<Options extends ParseArgsConfig['options']> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true; tokens: true }>
>;

export function readArguments<Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): Arguments<Options> {
  try {
    return parseArgs({ args, options, allowPositionals: true, tokens: true });
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/\. To specify a positional.*/s, '.'));
  }
}

export function oneOf<Choice extends string>(
  flag: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === value.toLowerCase());
  if (!choice) throw new UsageError(`${flag} is "${value}", but must be one of: ${choices.join(', ')}.`);
  return choice;
}

export function positiveInteger(flag: string, value: string): number {
  if (!/^[1-9]\d*$/.test(value))
    throw new UsageError(`${flag} is "${value}", but must be a whole number from 1 up.`);
  return Number(value);
}
