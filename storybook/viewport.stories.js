import { html } from 'lit';

const KEEPER = '/examples/episode/keeper.glb';

export default { title: 'Viewport', component: 'rw-viewport' };

export const JustASource = {
  render: () => html`<rw-viewport src=${KEEPER} alt="A lighthouse keeper"></rw-viewport>`,
};

export const Look = {
  args: { clip: 'Walk', bands: 3, outline: 2, rim: 0, shadows: true, autoRotate: false, lamp: '#ffb040' },
  argTypes: {
    clip: { control: 'inline-radio', options: ['Idle', 'Walk', 'Wave'] },
    bands: { control: { type: 'range', min: 2, max: 8 } },
    outline: { control: { type: 'range', min: 0, max: 6, step: 0.5 } },
    rim: { control: { type: 'range', min: 0, max: 1, step: 0.05 } },
    lamp: { control: 'color' },
  },
  render: ({ clip, bands, outline, rim, shadows, autoRotate, lamp }) => html`
    <rw-viewport src=${KEEPER} alt="A lighthouse keeper" autoplay camera-controls shadow-intensity="0.4"
      animation-name=${clip} bands=${bands} outline=${outline} rim=${rim} ?shadows=${shadows} ?auto-rotate=${autoRotate}>
      <rw-pool position="120% 70% 100%" color=${lamp} range="70%" energy="0.6"></rw-pool>
    </rw-viewport>`,
};

const LABEL = 'padding: 2px 10px; border-radius: 99px; background: #1a1226; color: white; font: 13px system-ui';

export const Hotspots = {
  render: () => html`
    <rw-viewport src=${KEEPER} alt="A lighthouse keeper" autoplay animation-name="Wave" camera-controls outline>
      <span slot="hotspot-hand" data-node="ForearmR" data-position="0 -0.4 0" style=${LABEL}>Ahoy</span>
      <span slot="hotspot-coat" data-position="0 0.6 0.32" data-normal="0 0 1" style=${LABEL}>Brass buttons</span>
    </rw-viewport>`,
};

export const MissingFile = {
  render: () => html`<rw-viewport src="/examples/no-such-model.glb"></rw-viewport>`,
};
