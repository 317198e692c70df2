import { dirname } from 'node:path';
import { choiceParser, numberParser, RenderwrightError } from '../../../core/src/index.js';
import { RECORD_PARSERS } from '../../../video/src/index.js';
import { usageError, type Arguments, type Command, type Flags } from '../arguments.js';
import { findBrowser } from '../browser/find.js';
import { launch, RENDERERS } from '../browser/launch.js';
import { openOutput } from '../output.js';
import { drive } from '../page/drive.js';
import type { Notice, Order } from '../page/in-page.js';
import { serveSite } from '../page/site.js';

const RECORDER_FLAGS = {
  width: { value: 'pixels', help: 'One side alone keeps the shape' },
  height: { value: 'pixels', help: "By default the page's, or 1280×720 for a model" },
  fps: { value: 'rate', help: '30, 29.97 or 30000/1001' },
  duration: { value: 'seconds', help: "By default the page's or the model's, or else 5" },
  range: { value: 'a:b', help: 'Only the frames from a up to but not b, with no sound, for "renderwright join"' },
  format: { value: 'name', help: 'mp4, mov, webm, fmp4, ts, annexb, gif or png (a ZIP of them)' },
  codec: { value: 'name', help: 'h264, vp9, av1 or hevc' },
  bitrate: { value: 'bits', help: 'Bits a second, such as 8M' },
  transfer: { value: 'tag', help: 'srgb, or bt709 to match other renders' },
  convert: { value: 'where', help: 'Where frames become I420: gpu or cpu' },
  alpha: { help: 'Keep transparency, in WebM, GIF or PNG' },
  matte: { value: 'colour', help: "What shows through a transparent picture. It turns the page's alpha off" },
  live: { help: 'Record in real time, for --duration' },
  stateless: { help: "Promise that the page's sketch keeps no state, so that a range skips the frames before it" },
} satisfies Flags;

const parseTimeout = numberParser({ above: 0, max: 86_400, units: { s: 1, min: 60 } });

function settingsOf({ flags, format }: Arguments): Order['settings'] {
  if (flags.live && !flags.duration) throw usageError('--live would never end. Add --duration.');
  if (flags.audio && flags.range) throw usageError('A range has no sound. Give --audio to "renderwright join".');
  const given = (Object.keys(RECORDER_FLAGS) as (keyof typeof RECORDER_FLAGS)[]).filter((name) => name in flags);
  // Only the browser knows the names of colours, so it checks the matte.
  const read = (name: (typeof given)[number]) =>
    name === 'matte' ? flags.matte : RECORD_PARSERS[name](flags[name], `--${name}`);
  const undone = { live: false, alpha: flags.matte ? null : undefined, range: flags.duration ? null : undefined };
  return { ...undone, ...Object.fromEntries(given.map((name) => [name, read(name)])), format };
}

export const renderCommand: Command = {
  summary: 'Records a page or a glTF model to a video, in a headless Chrome.',
  usage: 'render <page or model> -o <file> [options]',
  flags: {
    ...RECORDER_FLAGS,
    audio: { value: 'file', help: "Sound, in place of the page's" },
    mute: { help: "Leave the page's sound out" },
    selector: { value: 'css', help: 'What to record. By default the <rw-recorder>, or else the picture element' },
    set: { value: 'name=value', multiple: true, help: 'Set an attribute of the picture. May be repeated' },
    root: { value: 'folder', help: "The folder to serve. By default the page's own" },
    renderer: { value: 'name', help: 'auto, gpu (fail without a graphics card), llvmpipe or swiftshader' },
    browser: { value: 'path', help: 'Chrome or Chromium. By default CHROME_PATH, or the one that is installed' },
    timeout: { value: 'seconds', help: 'Give up after this long with no progress. By default 300' },
  },
  examples: [
    'render shot.html -o shot.mp4 --width 1920 --fps 24',
    'render fox.glb -o fox.webm --alpha --set auto-rotate --set outline=2',
    'render shot.html -o - --format ts | ffplay -',
  ],

  async run(task) {
    const { files, output, reporter } = task;
    const flags = task.flags as Record<string, string | undefined> & { set?: string[] };
    const [file] = files;
    if (files.length > 1) throw usageError(`render takes one page or model, but was given ${files.length}.`);
    if (!/\.(html?|glb|gltf)$/i.test(file)) throw usageError(`"${file}" is no .html page, or .glb or .gltf model.`);
    const settings = settingsOf(task);
    const attributes = (flags.set ?? []).map((pair) => /^([^=]*)=?(.*)$/s.exec(pair)!.slice(1) as [string, string]);
    const wanted = choiceParser(RENDERERS)(flags.renderer ?? 'auto', '--renderer');
    const patience = parseTimeout(flags.timeout ?? 300, '--timeout');
    const path = findBrowser(flags.browser);

    const sink = await openOutput(output);
    const failing = new AbortController();
    const fail = (code: string, message: string) => failing.abort(new RenderwrightError(code, message));
    let launched: Awaited<ReturnType<typeof launch>> | undefined;
    const remedy = 'Check that its modules end and its recorder is not inert, or raise --timeout.';
    const stalled = () =>
      launched
        ? fail('stalled', `The page made no progress for ${patience} s. ${remedy}`)
        : fail('no-browser', `The browser "${path}" did not start in ${patience} s. Try another, or raise --timeout.`);
    const watchdog = setTimeout(stalled, patience * 1000);
    const hear = (notice: Notice) => {
      if ('fault' in notice) return fail('page-failed', notice.fault);
      if ('warning' in notice) return reporter.warn(notice.warning);
      watchdog.refresh();
      if ('progress' in notice) reporter.progress(notice.progress);
    };

    let site;
    try {
      const warn = (message: string) => reporter.warn(message);
      site = await serveSite({ file, root: flags.root ?? dirname(file), audio: flags.audio, sink, warn });
      launched = await launch(path, wanted, AbortSignal.any([task.signal, failing.signal]));
      watchdog.refresh(); // The browser's start is not the page's time.
      const { browser, renderer, software } = launched;
      reporter.note(`Drawing ${software ? 'without a graphics card, ' : ''}with ${renderer}.`);
      const order = {
        settings: { ...settings, audio: flags.mute ? null : flags.audio && site.url('audio') },
        selector: flags.selector,
        attributes,
        sink: { url: site.url('sink'), seekable: sink.seekable === true },
      };
      const recording = await drive(browser, site, order, hear);
      if (site.received() !== recording.bytes) {
        throw new RenderwrightError(
          'page-failed',
          'The page sent the recording elsewhere. Let it leave its recorder alone.',
        );
      }
      await sink.close?.(recording);
      return { ...recording, renderer };
    } catch (error) {
      await sink.abort?.(error);
      throw error;
    } finally {
      clearTimeout(watchdog);
      site?.close();
      await launched?.browser.close();
    }
  },
};
