import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';

const SDK = '/dist/cdn/renderwright.js';

export default { title: 'Scene and cel shading', component: 'rw-viewport' };

async function addShapes(viewport) {
  if (!viewport || viewport.dataset.built) return;
  viewport.dataset.built = 'true';
  const { box, cone, Material, Mesh, sphere, torus } = await import(/* @vite-ignore */ SDK);
  const shape = (geometry, material, options) => new Mesh({ geometry, material: new Material(material), ...options });
  viewport.scene.add(
    shape(box(), { color: '#d9694a' }, { position: [-1.3, 0.5, 0], rotation: [0, 25, 0] }),
    shape(sphere(), { color: '#4a8fd9', roughness: 0.25 }, { position: [0, 0.5, 0.3] }),
    shape(
      torus(),
      { color: '#e8b84a', roughness: 0.3, metallic: 1 },
      { position: [1.3, 0.65, 0], rotation: [70, 20, 0] },
    ),
    shape(cone({ height: 1.6 }), { color: '#5aa56a' }, { position: [0.3, 0.8, -1.3] }),
  );
}

const range = (min, max, step) => ({ control: { type: 'range', min, max, step } });

export const Shapes = {
  args: { bands: 3, wrap: 0.25, outline: 2, rim: 0.6, highlight: 0.5, shadeColor: '#503880' },
  argTypes: {
    bands: range(2, 8, 1),
    wrap: range(0, 1, 0.05),
    outline: range(0, 8, 0.5),
    rim: range(0, 1, 0.05),
    highlight: range(0, 1, 0.05),
    shadeColor: { control: 'color' },
  },
  render: ({ bands, wrap, outline, rim, highlight, shadeColor }) => html`
    <rw-viewport ${ref(addShapes)} alt="A box, a ball, a ring and a cone" camera-controls shadows shadow-intensity="0.3"
      bands=${bands} wrap=${wrap} outline=${outline} rim=${rim} highlight=${highlight} shade-color=${shadeColor}></rw-viewport>`,
};
