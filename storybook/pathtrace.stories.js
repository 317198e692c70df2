import { html } from 'lit';
import { pathtrace } from '../dist/pathtrace/src/pass.js';
import { KEEPER } from './support/files.js';
import { attributes, script } from './support/markup.js';
import { passTable } from './support/reference.js';

const { argTypes, defaults } = passTable(pathtrace);
const pass = (args) => html`<rw-pass name="pathtrace" ${attributes(args, defaults)}></rw-pass>`;
const SMALL = 'width: 400px; height: 250px';

export default { title: 'Path tracing', argTypes, args: { ...defaults, 'screen-samples': 64 } };

export const Model = {
  render: (args) => html`
    <rw-viewport src=${KEEPER} alt="A lighthouse keeper" camera-controls shadow-intensity="1.5" style=${SMALL}>
      ${pass(args)}
    </rw-viewport>`,
};

/** Lacquer, gold, glass, chrome and frosted glass. */
export const Materials = {
  render: (args) => html`
    <rw-viewport id="balls" alt="Five balls of different materials" camera-controls sky="#4a7fd0 #f0e6d8"
      camera-orbit="15deg 75deg 7.5m" camera-target="0 0.4 0" style=${SMALL}>
      ${pass(args)}
    </rw-viewport>
    ${script(`
      import { Material, Mesh, plane, sphere } from '/dist/cdn/renderwright.js';

      const { scene } = document.querySelector('#balls');
      const looks = [
        { color: '#d8402c', roughness: 0.6, clearcoat: 1 },
        { color: '#ffd27a', roughness: 0.3, metallic: 1 },
        { roughness: 0, transmission: 1 },
        { color: '#eeeeee', roughness: 0, metallic: 1 },
        { color: '#7fc8ff', roughness: 0.3, transmission: 1 },
      ];
      for (const [at, look] of looks.entries()) {
        scene.add(new Mesh({ geometry: sphere(), material: new Material(look), position: [1.1 * at - 2.2, 0.5, 0] }));
      }
      scene.add(new Mesh({ geometry: plane({ width: 40 }), material: new Material({ color: '#b8b0a4' }) }));`)}`,
};

/** The panel in the ceiling is the only light. */
export const GlowingRoom = {
  render: (args) => html`
    <rw-viewport id="room" alt="A glass ball in a room" camera-controls ambient="0" key-energy="0" background="black"
      camera-orbit="0deg 90deg 4.4m" camera-target="0 1 0" style=${SMALL}>
      ${pass(args)}
    </rw-viewport>
    ${script(`
      import { Material, Mesh, plane, sphere } from '/dist/cdn/renderwright.js';

      const { scene } = document.querySelector('#room');
      const add = (geometry, look, position, rotation) =>
        scene.add(new Mesh({ geometry, material: new Material(look), position, rotation }));
      const wall = plane({ width: 3, depth: 2 });
      add(wall, { color: '#dddddd' }, [0, 0, 0]);
      add(wall, { color: '#dddddd' }, [0, 2, 0], [180, 0, 0]);
      add(wall, { color: '#dddddd' }, [0, 1, -1], [90, 0, 0]);
      add(wall, { color: '#dd3333' }, [-1.5, 1, 0], [0, 0, -90]);
      add(wall, { color: '#33aa55' }, [1.5, 1, 0], [0, 0, 90]);
      add(plane({ width: 0.8 }), { emissive: '#fff0dc', emissiveStrength: 12 }, [0, 1.99, 0], [180, 0, 0]);
      add(sphere(), { roughness: 0, transmission: 1 }, [0.6, 0.5, 0.2]);
      add(sphere(), { color: '#ffd27a', roughness: 0.25, metallic: 1 }, [-0.6, 0.5, -0.3]);`)}`,
};

/** Red is where a pixel's history was rejected, and green where it is full. */
export const History = {
  args: { show: 'history' },
  render: (args) => html`
    <rw-viewport src=${KEEPER} alt="Where history is kept as a keeper turns" autoplay auto-rotate style=${SMALL}>
      ${pass(args)}
    </rw-viewport>`,
};
