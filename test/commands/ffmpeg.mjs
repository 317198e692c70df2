import { decode, ffmpeg, probe } from '../support/ffmpeg.mjs';

const withBase64 = (result) => ({ ...result, data: result.data.toString('base64') });

const COMMANDS = {
  'ffmpeg-probe': probe,
  'ffmpeg-run': async (bytes, args) => withBase64(await ffmpeg(bytes, args)),
  async 'ffmpeg-decode'(bytes, options) {
    const { frames, warnings } = await decode(bytes, options);
    return { frames: frames.map(withBase64), warnings };
  },
};

/** Gives browser tests the functions of support/ffmpeg.mjs. Bytes travel as base64. */
export default {
  name: 'ffmpeg',
  executeCommand: ({ command, payload }) => COMMANDS[command]?.(Buffer.from(payload.file, 'base64'), payload.options),
};
