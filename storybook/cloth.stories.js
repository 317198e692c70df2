import { html } from 'lit';
import { attributes } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default {
  title: 'Dynamics/Cloth',
  ...aboutElement('rw-cloth', {
    ranges: { columns: [9, 81, 4], stiffness: [0, 1], porosity: [0, 1], weight: [0.01, 0.3, 0.01] },
  }),
};

export const Flag = {
  args: { shape: 'flag', columns: 33, stiffness: 0.2, wind: '4 0 0', color: '#d9534a' },
  render: (args) => html`
    <rw-viewport alt="Cloth in the wind" autoplay camera-controls duration="15" background="#bcd8f0" bands="8"
      shadow-intensity="0.6" outline="1">
      <rw-cloth ${attributes(args)}></rw-cloth>
    </rw-viewport>`,
};

/** Smoke and cloth push each other. */
export const Coupled = {
  args: { porosity: 0, weight: 0.03 },
  render: (args) => html`
    <rw-viewport alt="Smoke fills a canopy" autoplay camera-controls duration="15" background="#0b1230" bands="8">
      <rw-smoke resolution="40" buoyancy="1.4"></rw-smoke>
      <rw-cloth ${attributes(args)}></rw-cloth>
    </rw-viewport>`,
};
