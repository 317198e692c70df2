import { inert, markupOf, scriptTags } from '../../examples/playground/markup.js';
import { theme } from './theme.js';

const CDN = '/dist/cdn';

/** A story's HTML with its script tags: it runs as it is on any page that `npm start` serves. */
function transform(html) {
  const content = inert(html);
  // A docs page asks again, with the answer.
  if (content.querySelector('script[src]')) return html;
  return `${scriptTags(content, CDN)}\n\n${markupOf(content.children)}`;
}

// The stories use the build that users get through a script tag, which Vite must leave alone.
const load = (name) => import(/* @vite-ignore */ `${location.origin}${CDN}/${name}.js`);

export default {
  tags: ['autodocs'],
  beforeAll: async () => void (await Promise.all(['renderwright', 'dynamics', 'pathtrace'].map(load))),
  parameters: {
    controls: { expanded: true, disableSaveFromUI: true },
    docs: { theme, codePanel: true, source: { transform }, canvas: { sourceState: 'shown' } },
    options: {
      storySort: {
        order: [
          'Viewport',
          'Pool',
          'Passes',
          'ASCII canvas',
          'Recorder',
          'Dynamics',
          ['Smoke', 'Emitter', 'Cloth'],
          'Path tracing',
        ],
      },
    },
  },
};
