import { statSync } from 'node:fs';
import { extname } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, RenderwrightError } from '../../core/src/index.js';
import { RECORD_PARSERS, type FormatName, type Recording } from '../../video/src/index.js';
import type { Reporter } from './reporter.js';

/** A flag takes a value if it has a placeholder for one. */
export type Flags = Record<string, { help: string; value?: string; short?: string; multiple?: boolean }>;

export interface Arguments {
  readonly files: string[];
  /** A path, or `-` for standard output. */
  readonly output: string;
  readonly format: FormatName | undefined;
  readonly flags: Record<string, string | boolean | (string | boolean)[] | undefined>;
}

export interface Command {
  readonly summary: string;
  readonly usage: string;
  readonly flags: Flags;
  readonly examples: string[];
  run(task: Arguments & { reporter: Reporter; signal: AbortSignal }): Promise<Recording>;
}

export const usageError = (message: string) => new RenderwrightError('usage', message);

const flagsOf = ({ flags }: Command): Flags => ({
  output: { short: 'o', value: 'file', help: 'The file to write, or - for standard output. Its ending is its format' },
  ...flags,
  quiet: { short: 'q', help: 'Say nothing but warnings and errors' },
  json: { help: 'Report to standard output, one JSON object a line' },
  help: { short: 'h', help: 'Show this' },
});

export function helpFor(command: Command): string {
  const lines = Object.entries(flagsOf(command)).map(([name, { short, value, help }]) => {
    const spelling = `${short ? `-${short},` : '   '} --${name}${value ? ` <${value}>` : ''}`;
    return `  ${spelling.padEnd(28)}${help}`;
  });
  const examples = command.examples.map((example) => `  renderwright ${example}`);
  const parts = [`Usage: renderwright ${command.usage}`, command.summary, lines.join('\n'), examples.join('\n')];
  return parts.join('\n\n');
}

function formatOf(output: string, flag: unknown): FormatName | undefined {
  if (flag !== undefined) return RECORD_PARSERS.format(flag, '--format');
  const ending = extname(output).toLowerCase();
  if (ending === '.png') throw usageError('Frames as PNGs come in one ZIP. Give the output a name that ends in .zip.');
  return ending ? RECORD_PARSERS.format(ending, `With no --format, the ending of "${output}"`) : undefined;
}

export function readArguments(name: string, command: Command, args: string[]): Arguments {
  const options = Object.entries(flagsOf(command)).map(
    ([flag, { value, ...rest }]) => [flag, { ...rest, type: value ? 'string' : 'boolean' }] as const,
  );
  const seeHelp = `See "renderwright ${name} --help".`;
  let parsed;
  try {
    parsed = parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true });
  } catch (error) {
    throw usageError(`${messageOf(error).replace(/\. To specify.*/s, '.')} ${seeHelp}`);
  }
  const { values: flags, positionals: files } = parsed;
  const { output } = flags;
  if (files.length === 0) throw usageError(`There is nothing to ${name}. Use: renderwright ${command.usage}`);
  if (typeof output !== 'string' || !output) throw usageError(`Name the output, as in "-o out.mp4". ${seeHelp}`);
  if (output === '-' && flags.json) throw usageError('--json and "-o -" both want standard output. Choose one.');
  if (output === '-' && process.stdout.isTTY) throw usageError('"-o -" would fill this terminal. Pipe it somewhere.');
  for (const input of [...files, flags.audio]) if (typeof input === 'string') checkInput(input, output);
  if (flags.audio && flags.mute) throw usageError('--audio and --mute contradict each other. Choose one.');
  return { files, output, flags, format: formatOf(output, flags.format) };
}

function checkInput(path: string, output: string): void {
  const [found, target] = [path, output].map((each) => statSync(each, { throwIfNoEntry: false }));
  if (!found && /^https?:/i.test(path)) throw usageError(`"${path}" is an address. Give a file on this machine.`);
  if (!found) throw usageError(`There is no file "${path}".`);
  if (found.isDirectory()) throw usageError(`"${path}" is a folder. Give a file in it.`);
  if (found.ino === target?.ino && found.dev === target.dev) {
    throw usageError(`The output would replace "${path}", which it is made from. Give it another name.`);
  }
}
