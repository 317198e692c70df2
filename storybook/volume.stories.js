import { html } from 'lit';
import { volumePass } from '../dist/dynamics/src/volume/pass.js';
import { attributes, script } from './support/markup.js';
import { passTable } from './support/reference.js';

const { argTypes, defaults } = passTable(volumePass);

export default { title: 'Dynamics/Volume', argTypes, args: defaults };

/** The `volume` pass draws a `Volume` that you fill yourself. */
export const RingOfCloud = {
  render: (args) => html`
    <rw-viewport id="clouds" alt="A ring of cloud" camera-controls camera-orbit="0deg 60deg 75%" background="#4a8fe0">
      <rw-pass name="volume" ${attributes(args, defaults)}></rw-pass>
    </rw-viewport>
    ${script(`
import { Volume } from '/dist/cdn/renderwright.js';

const cloud = new Volume({ cells: [48, 16, 48], size: [3, 1, 3] });
cloud.density.forEach((_, at) => {
  const [x, y, z] = [(at % 48) - 23.5, (Math.floor(at / 48) % 16) - 7.5, Math.floor(at / 768) - 23.5];
  const tube = 5.5 + 1.5 * Math.sin(Math.atan2(x, z) * 9);
  cloud.density[at] = Math.max(0, 2 - (2 * Math.hypot(Math.hypot(x, z) - 15, y)) / tube);
});
document.querySelector('#clouds').scene.add(cloud);`)}`,
};
