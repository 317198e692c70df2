import { codecOf, entrant, FPS, withCanvasRecord, withMediabunny, withRenderwright } from './export-entrants.js';
import { discs, triangles } from './export-sketches.js';

const SIZES = [
  { name: '720p', size: { width: 1280, height: 720 }, bitrate: 8e6, frames: 90 },
  { name: '1080p', size: { width: 1920, height: 1080 }, bitrate: 16e6, frames: 60 },
];

const SKETCHES = [
  { name: 'WebGL2', make: triangles, target: 2.5 },
  { name: '2D', make: discs, target: 2.5 },
  // Without a graphics card, multisampling alone takes a large share of every contestant's time.
  { name: 'multisampled', make: (size) => triangles(size, { antialias: true }) },
  // Such a canvas is in memory already, so the peers have no copy to pay for.
  { name: 'willReadFrequently', make: (size) => discs(size, { willReadFrequently: true }) },
];

export default SKETCHES.flatMap(({ name, make, target }) =>
  SIZES.map(({ size, bitrate, frames, ...video }) => {
    const enter = (run) => entrant(() => make(size), frames, run);
    return {
      title: `${name} ${video.name}`,
      target,
      contestants: {
        renderwright: enter((sketch, count) => withRenderwright(sketch, count, { bitrate })),
        mediabunny: enter(async (sketch, count) =>
          withMediabunny(sketch, count, { bitrate, fullCodecString: await codecOf(sketch, { bitrate }) }),
        ),
        'canvas-record': enter(async (sketch, count) => {
          const encoderOptions = { bitrate, codec: await codecOf(sketch, { bitrate }) };
          return withCanvasRecord(sketch, count, { encoderOptions, groupOfPictures: 2 * FPS });
        }),
      },
    };
  }),
);
