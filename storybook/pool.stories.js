import { html } from 'lit';
import { KEEPER } from './support/files.js';
import { attributes } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default {
  title: 'Pool',
  ...aboutElement('rw-pool', { first: ['color'], ranges: { energy: [0, 4], attenuation: [0, 2] } }),
};

/** The controls are the amber pool's. Percentages are of the model's bounds. */
export const AmberAndBlue = {
  args: { position: '130% 80% 150%', range: '90%', color: '#ffb040', energy: 1.5, attenuation: 0 },
  render: (args) => html`
    <rw-viewport src=${KEEPER} alt="A keeper in lamplight and moonlight" camera-controls
      background="#070b1e" ambient="0.05" key-energy="0.1" outline>
      <rw-pool ${attributes(args)}></rw-pool>
      <rw-pool position="-60% 90% 40%" color="#2f7bff" range="90%" energy="1.5"></rw-pool>
    </rw-viewport>`,
};
