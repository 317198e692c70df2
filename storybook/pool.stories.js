import { html } from 'lit';

const range = (max) => ({ control: { type: 'range', min: 0, max, step: 0.05 } });

export default { title: 'Pool', component: 'rw-pool' };

export const AmberAndBlue = {
  args: { position: '130% 80% 150%', range: '90%', color: '#ffb040', energy: 1.5, attenuation: 0, hidden: false },
  argTypes: { color: { control: 'color' }, energy: range(4), attenuation: range(2) },
  render: ({ position, range, color, energy, attenuation, hidden }) => html`
    <rw-viewport src="/examples/episode/keeper.glb" alt="A keeper in lamplight and moonlight" camera-controls
      background="#0b1230" ambient="0.05" key-energy="0.1" outline>
      <rw-pool position=${position} range=${range} color=${color} energy=${energy} attenuation=${attenuation} ?hidden=${hidden}></rw-pool>
      <rw-pool position="-60% 90% 40%" color="#2f7bff" range="90%" energy="1.5"></rw-pool>
    </rw-viewport>`,
};
