import { invalidValue, numberParser, type Parser } from '../../../core/src/index.js';

const MAX_FPS = 240;
const parseDecimal = /* @__PURE__ */ numberParser({ min: 0.01, max: MAX_FPS, units: { fps: 1 } });

/** Frames a second: `30`, `"30000/1001"`, or `29.97`, which is taken to mean that. */
export const parseFps: Parser<number> = (value, name) => {
  const [, frames, seconds] = /^\s*(\d+)\s*[/:]\s*(\d+)\s*(?:fps\s*)?$/i.exec(String(value)) ?? [];
  if (Number(seconds) === 0) throw invalidValue(name, value, 'a number, or a fraction such as "30000/1001"');
  const fps = parseDecimal(frames ? Number(frames) / Number(seconds) : value, name);
  const nominal = Math.round(fps);
  const ntsc = (nominal * 1000) / 1001;
  return nominal % 6 === 0 && Math.abs(fps - ntsc) < 0.005 ? ntsc : fps;
};

/** A rate as so many frames in so many seconds, in the smallest whole numbers. */
export function asFraction(fps: number): [frames: number, seconds: number] {
  let seconds = 1;
  while (seconds < 10_000 && Math.abs(fps * seconds - Math.round(fps * seconds)) > 1e-7) seconds++;
  return [Math.round(fps * seconds), seconds];
}
