// The real time of a recording beside the two ends of its estimate: `low` should be under 1×, and `high` over it.
import { canvasSource, estimate, record } from 'renderwright/recorder';
import 'renderwright/viewport';
import { discs } from './export-sketches.js';

function viewport(html) {
  document.body.innerHTML = html;
  return document.body.firstElementChild;
}

const SCENES = {
  'a 2D sketch to MP4 at 720p'() {
    const { context, draw } = discs({ width: 1280, height: 720 });
    return { source: canvasSource(context.canvas, draw), stateless: true, duration: 15 };
  },
  'a lit room to MP4 at 360p': () => ({
    source: viewport('<rw-viewport hidden src="/examples/lighthouse/lighthouse.glb" outline></rw-viewport>'),
    duration: 2,
  }),
  'a turning figure with the vintage look to a small GIF': () => ({
    source: viewport(
      '<rw-viewport hidden src="/examples/episode/keeper.glb" auto-rotate background="#345"></rw-viewport>',
    ),
    ...{ passes: ['vintage'], format: 'gif', width: 320, duration: 6 },
  }),
};

export default Object.entries(SCENES).map(([title, makeOptions]) => {
  let estimated;
  async function real() {
    const options = makeOptions();
    estimated = await estimate(options);
    return { measure: async () => (await record(options)).cost.total };
  }
  const end = (name) => () => ({ measure: () => estimated[name] * 1000 });
  return { title, contestants: { real, low: end('low'), high: end('high') } };
});
