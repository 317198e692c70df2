// The independent decoder. Browser tests reach it through video.js, beside this file.
import { execFile } from 'node:child_process';
import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Runs a program in a folder of its own, where the file `input` holds the bytes. */
async function runOn(bytes, program, args) {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'renderwright-'));
  const cwd = folder.path;
  await writeFile(join(cwd, 'input'), bytes);
  const result = await promisify(execFile)(program, args, { cwd, encoding: 'buffer', maxBuffer: 2 ** 30 });
  return args.at(-1) === 'output' ? { ...result, stdout: await readFile(join(cwd, 'output')) } : result;
}

/** Runs ffmpeg with `args`, in which the bytes are `input` and the output is `-`, or `output` if it must seek. */
export async function ffmpeg(bytes, args) {
  const { stdout, stderr } = await runOn(bytes, 'ffmpeg', ['-nostdin', '-v', 'warning', ...args]);
  return { data: stdout, warnings: String(stderr) };
}

/** What ffprobe finds: the `format`, the `video` and `audio` streams, and the video's `packets` with their times. */
export async function probe(bytes) {
  const entries = 'format:stream:packet=codec_type,pts_time,dts_time,duration_time,flags';
  const { stdout } = await runOn(bytes, 'ffprobe', ['-v', 'error', '-of', 'json', '-show_entries', entries, 'input']);
  const { format, streams, packets } = JSON.parse(stdout);
  const [video, audio] = ['video', 'audio'].map((type) => streams.find((stream) => stream.codec_type === type));
  return { format, video, audio, packets: packets.filter((packet) => packet.codec_type === 'video') };
}

/**
 * Decodes a video by its own colour tags, to `frames` that are each `{ data, width, height }` in RGBA. `only` lists the
 * numbers of the frames that are wanted, and `width` and `height` scale them.
 */
export async function decode(bytes, { only, ...size } = {}) {
  const { video } = await probe(bytes);
  const { width = video.width, height = video.height } = size;
  const filters = [
    ...(only ? [`select=${only.map((index) => `eq(n\\,${index})`).join('+')}`] : []),
    `scale=${width}:${height}:flags=area+accurate_rnd+full_chroma_int`,
  ];
  // Only libvpx reads VP9's alpha.
  const decoder = video.tags?.alpha_mode ? ['-c:v', 'libvpx-vp9'] : [];
  const output = ['-an', '-vf', filters.join(), '-fps_mode', 'passthrough', '-pix_fmt', 'rgba', '-f', 'rawvideo', '-'];
  const { data, warnings } = await ffmpeg(bytes, [...decoder, '-i', 'input', ...output]);
  const length = width * height * 4;
  const frames = Array.from({ length: data.length / length }, (_, index) => ({
    data: data.subarray(index * length, (index + 1) * length),
    width,
    height,
  }));
  return { frames, warnings };
}
