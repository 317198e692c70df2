import { join, RECORD_PARSERS } from '../../../video/src/index.js';
import type { Command } from '../arguments.js';
import { openOutput } from '../output.js';

export const joinCommand: Command = {
  summary: 'Joins segments into one video and adds sound, without encoding the picture again.',
  usage: 'join <segment …> -o <file> [options]',
  flags: {
    audio: { value: 'file', help: 'The sound of the whole video' },
    mute: { help: "Leave the segments' own sound out" },
    range: { value: 'a:b', help: 'Fail unless the segments are exactly the frames from a up to but not b' },
    format: { value: 'name', help: 'mp4, mov, webm, fmp4 or ts' },
  },
  examples: ['join a.mp4 b.mp4 -o out.mp4', 'join parts/*.mp4 --range 0:9000 --audio mix.wav -o film.mp4'],

  async run({ files, output, format, flags, reporter, signal }) {
    return join({
      segments: files,
      audio: flags.audio as string | undefined,
      mute: flags.mute === true,
      range: flags.range === undefined ? undefined : RECORD_PARSERS.range(flags.range, '--range'),
      format,
      sink: await openOutput(output),
      signal,
      onProgress: (progress) => reporter.progress(progress),
    });
  },
};
