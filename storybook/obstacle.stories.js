import { html } from 'lit';
import { attributes } from './support/markup.js';
import { aboutElement } from './support/reference.js';

export default { title: 'Dynamics/Obstacle', ...aboutElement('rw-obstacle') };

export const UnderASheet = {
  args: { shape: 'sphere', size: '0.7', rotation: '0 0 0' },
  render: (args) => html`
    <rw-viewport alt="A sheet falls on a solid" autoplay camera-controls duration="4" background="#f3e6cf" bands="8"
      shadow-intensity="0.6">
      <rw-cloth shape="sheet" weight="0.15" warmup="0"></rw-cloth>
      <rw-obstacle ${attributes(args)}></rw-obstacle>
    </rw-viewport>`,
};
