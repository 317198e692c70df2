#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { invalidValue, messageOf, RenderwrightError } from '../../core/src/index.js';
import { helpFor, readArguments, type Command } from './arguments.js';
import { joinCommand } from './commands/join.js';
import { renderCommand } from './commands/render.js';
import { Reporter } from './reporter.js';

const COMMANDS = new Map<string, Command>([
  ['render', renderCommand],
  ['join', joinCommand],
]);

const EXIT_CODES: Record<string, number> = { 'invalid-value': 2, 'conflicting-options': 2, usage: 2, 'no-browser': 3 };

const HELP = `Usage: renderwright <command> [options]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(8)}${summary}`).join('\n')}

"renderwright <command> --help" lists a command's options.

Exit codes: 0 the file is whole, 1 it failed, 2 wrong arguments, 3 no usable browser, 130 Ctrl-C.`;

const version = () =>
  (JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')) as { version: string }).version;

async function main([name, ...args]: string[], reporter: Reporter, signal: AbortSignal): Promise<void> {
  if (name === '--version' || name === '-v') return console.log(version());
  if (name === '--help' || name === '-h' || name === 'help') return console.log(HELP);
  if (name === undefined) throw new RenderwrightError('usage', `Give a command.\n\n${HELP}`);
  const command = COMMANDS.get(name);
  if (!command) throw invalidValue('The command', name, '"render" or "join"');
  if (args.includes('--help') || args.includes('-h')) return console.log(helpFor(command));

  // Known before the rest, so that a wrong argument is reported in JSON too.
  if (args.includes('--json')) reporter.style = 'json';
  const given = readArguments(name, command, args);
  if (given.flags.quiet && !given.flags.json) reporter.style = 'quiet';
  reporter.finish(await command.run({ ...given, reporter, signal }), given.output);
}

const reporter = new Reporter();
const stopping = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(name, () => {
    process.exitCode = 128 + constants.signals[name];
    stopping.abort(new RenderwrightError('stopped', 'Stopped. No file was made.'));
  });
}
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', () => stopping.abort(new Error('The program that was reading the output has closed it.')));
}

try {
  await main(process.argv.slice(2), reporter, stopping.signal);
  process.exitCode = 0;
} catch (thrown) {
  const error: unknown = stopping.signal.reason ?? thrown;
  const code = error instanceof RenderwrightError ? error.code : 'failed';
  reporter.fail(code, messageOf(error));
  process.exitCode ??= EXIT_CODES[code] ?? 1;
}
