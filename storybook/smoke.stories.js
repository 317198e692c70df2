import { html } from 'lit';
import { attributes } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default {
  title: 'Dynamics/Smoke',
  ...aboutElement('rw-smoke', {
    ranges: {
      thickness: [0, 3],
      buoyancy: [0, 3],
      vorticity: [0, 3],
      glow: [0, 3],
      cooling: [0, 5],
      resolution: [16, 96, 8],
    },
  }),
};

export const Plume = {
  args: { shading: 'smooth', color: '#dfe2ea', thickness: 1, buoyancy: 1, vorticity: 1, wind: '0 0 0', resolution: 48 },
  render: (args) => html`
    <rw-viewport alt="A plume of smoke" autoplay camera-controls duration="15" background="#0b1230">
      <rw-smoke ${attributes(args)}></rw-smoke>
    </rw-viewport>`,
};

export const Fire = {
  args: { fire: true, size: '1.3 2', shading: 'smooth', glow: 1, cooling: 1.7 },
  render: (args) => html`
    <rw-viewport alt="A fire" autoplay camera-controls duration="15" background="#07091a">
      <rw-smoke ${attributes(args)}></rw-smoke>
      <rw-pass name="bloom" strength="0.5"></rw-pass>
    </rw-viewport>`,
};
