import { html } from 'lit';

const stage = html`
  <rw-viewport id="stage" src="/examples/episode/keeper.glb" alt="A lighthouse keeper" autoplay camera-controls
    animation-name="Walk" outline="2" background="#22304d" style="margin-bottom: 12px">
    <rw-pool position="120% 70% 100%" color="#ffb040" range="70%" energy="0.6"></rw-pool>
  </rw-viewport>`;

export default { title: 'Recorder', component: 'rw-recorder' };

export const Formats = {
  args: { format: 'mp4', width: 1280, fps: 30, duration: 3 },
  argTypes: {
    format: { control: 'select', options: ['mp4', 'mov', 'webm', 'fmp4', 'ts', 'annexb', 'gif', 'png'] },
    fps: { control: 'inline-radio', options: [24, 25, 29.97, 30, 60] },
  },
  render: ({ format, width, fps, duration }) => html`${stage}
    <rw-recorder for="stage" format=${format} width=${width} fps=${fps} duration=${duration}></rw-recorder>`,
};

export const Live = {
  render: () => html`${stage}<rw-recorder for="stage" live></rw-recorder>`,
};

export const TakingTurns = {
  render: () => html`${stage}
    <rw-recorder for="stage" duration="10" style="margin-bottom: 12px"></rw-recorder>
    <rw-recorder for="stage" format="gif" width="320"></rw-recorder>`,
};

const GERMAN = {
  record: 'Aufnehmen',
  again: 'Noch einmal',
  cancel: 'Abbrechen',
  download: 'Speichern',
  timeLeft: 'noch {time}',
  recording: 'Aufnahme läuft',
  finished: 'Fertig',
};

export const OwnWordsAndColours = {
  render: () => html`${stage}
    <rw-recorder for="stage" lang="de" .labels=${GERMAN}
      style="--rw-accent: #ffb040; --rw-accent-text: #201400; --rw-radius: 32px"></rw-recorder>`,
};

export const Refused = {
  render: () => html`${stage}<rw-recorder for="stage" format="mp4" alpha></rw-recorder>`,
};
