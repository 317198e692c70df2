// For browser tests: the functions of ffmpeg.mjs, on Blobs.
import { executeServerCommand } from '@web/test-runner-commands';

async function ask(command, blob, options) {
  const url = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(new Blob([blob]));
  });
  return executeServerCommand(command, { file: url.split(',')[1] ?? '', options });
}

async function withBytes(result) {
  const response = await fetch(`data:;base64,${result.data}`);
  return { ...result, data: new Uint8Array(await response.arrayBuffer()) };
}

export const probe = (blob) => ask('ffmpeg-probe', blob);

export const ffmpeg = async (blob, args) => withBytes(await ask('ffmpeg-run', blob, args));

export async function decode(blob, options) {
  const { frames, warnings } = await ask('ffmpeg-decode', blob, options);
  return { frames: await Promise.all(frames.map(withBytes)), warnings };
}

/** Whether a test's row, with its format and codec, can be recorded here. WebKitGTK is offered only H.264, and no FLAC. */
export const isOffered = (row) =>
  navigator.vendor !== 'Apple Computer, Inc.' || ![row].flat().some((name) => /webm|vp9|av1|flac/.test(name));
