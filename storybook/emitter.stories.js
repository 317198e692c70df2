import { html } from 'lit';
import { attributes } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default {
  title: 'Dynamics/Emitter',
  ...aboutElement('rw-emitter', { ranges: { radius: [0.08, 0.4, 0.02], temperature: [0, 2], density: [0, 4] } }),
};

/** The controls are the left jet's. */
export const TwoJets = {
  args: { position: '-0.7 0.3 0', velocity: '1.5 0.5 0', radius: 0.18, temperature: 1 },
  render: (args) => html`
    <rw-viewport alt="Two jets of smoke meet" autoplay camera-controls duration="15" background="#0b1230">
      <rw-smoke size="2.4 2 1.4">
        <rw-emitter ${attributes(args)}></rw-emitter>
        <rw-emitter position="0.7 0.3 0" velocity="-1.5 0.5 0" radius="0.18"></rw-emitter>
      </rw-smoke>
    </rw-viewport>`,
};
