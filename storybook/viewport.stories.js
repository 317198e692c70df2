import { html } from 'lit';
import { DUSK, KEEPER } from './support/files.js';
import { attributes, script } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default {
  title: 'Viewport',
  ...aboutElement('rw-viewport', {
    first: ['src', 'alt', 'autoplay', 'animation-name', 'camera-controls', 'auto-rotate', 'shadows'],
    ranges: {
      bands: [2, 8, 1],
      outline: [0, 8, 0.5],
      wrap: [0, 1],
      rim: [0, 1],
      highlight: [0, 1],
      'shadow-intensity': [0, 2.5],
      'key-energy': [0, 3],
      'field-of-view': [5, 90, 1],
    },
  }),
  render: (args) => html`<rw-viewport ${attributes(args)}></rw-viewport>`,
};

const keeper = { src: KEEPER, alt: 'A lighthouse keeper' };
const alive = { ...keeper, autoplay: true, 'camera-controls': true, sky: DUSK, outline: 2 };

export const Look = {
  args: { ...alive, 'animation-name': 'Walk', shadows: true, 'shadow-intensity': 1, bands: 3, rim: 0.3 },
  argTypes: { 'animation-name': { control: 'inline-radio', options: ['Idle', 'Walk', 'Wave'] } },
};

/** With nothing but a `src`, a model is framed and lit, on a transparent background. */
export const JustASource = { args: keeper };

const LABEL = 'padding: 2px 10px; border-radius: 99px; background: #1a1226; color: white; font: 13px system-ui';

/** A child whose slot starts with `hotspot` stays over a point of the scene, or of one of its nodes. */
export const Hotspots = {
  args: { ...alive, 'animation-name': 'Wave' },
  render: (args) => html`
    <rw-viewport ${attributes(args)}>
      <span slot="hotspot-hand" data-node="ForearmR" data-position="0 -0.4 0" style=${LABEL}>Ahoy</span>
      <span slot="hotspot-coat" data-position="0 0.6 0.32" data-normal="0 0 1" style=${LABEL}>Brass buttons</span>
    </rw-viewport>`,
};

/** A scene needs no file. */
export const BuiltInCode = {
  args: {
    alt: 'A box, a ball, a ring and a cone',
    'camera-controls': true,
    background: '#f3e6cf',
    shadows: true,
    'shadow-intensity': 0.75,
    'shade-color': '#503880',
    outline: 2,
    rim: 0.6,
  },
  render: (args) => html`
    <rw-viewport id="shapes" ${attributes(args)}></rw-viewport>
    ${script(`
  import { box, cone, Material, Mesh, sphere, torus } from '/dist/cdn/renderwright.js';

  const shape = (geometry, color, position, rotation = [0, 0, 0]) =>
    new Mesh({ geometry, material: new Material({ color, roughness: 0.3 }), position, rotation });

  document.querySelector('#shapes').scene.add(
    shape(box(), '#d9694a', [-1.3, 0.5, 0], [0, 25, 0]),
    shape(sphere(), '#4a8fd9', [0, 0.5, 0.3]),
    shape(torus(), '#e8b84a', [1.3, 0.65, 0], [70, 20, 0]),
    shape(cone({ height: 1.6 }), '#5aa56a', [0.3, 0.8, -1.3]),
  );`)}`,
};

/** A failure is shown in place, and goes away when `src` is mended. */
export const MissingFile = { tags: ['failing'], args: { src: '/examples/no-such-model.glb' } };
