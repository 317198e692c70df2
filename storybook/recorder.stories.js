import { html } from 'lit';
import { DUSK, KEEPER } from './support/files.js';
import { attributes } from './support/markup.js';
import { aboutElement } from './support/reference.js';

const stage = (id) => html`
  <rw-viewport id=${id} src=${KEEPER} alt="A lighthouse keeper" autoplay camera-controls animation-name="Walk"
    outline="2" sky=${DUSK}></rw-viewport>`;

export default {
  title: 'Recorder',
  ...aboutElement('rw-recorder', { first: ['format', 'width', 'height', 'fps', 'duration', 'live', 'alpha'] }),
  render: (args) => html`${stage(args.for)}<rw-recorder ${attributes(args)}></rw-recorder>`,
};

export const Formats = { args: { for: 'stage', format: 'mp4', width: 1280, fps: 30, duration: 3 } };

/** Records in real time, while you turn the camera. */
export const Live = { args: { for: 'live', live: true } };

/** A page makes one recording at a time. Press both buttons. */
export const TakingTurns = {
  args: { for: 'shared', duration: 10 },
  render: (args) => html`${stage(args.for)}
    <rw-recorder ${attributes(args)}></rw-recorder>
    <rw-recorder for=${args.for} format="gif" width="320"></rw-recorder>`,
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
  args: { for: 'german', labels: JSON.stringify(GERMAN) },
  render: (args) => html`${stage(args.for)}
    <rw-recorder ${attributes(args)} lang="de"
      style="--rw-accent: #ffb040; --rw-accent-text: #201400; --rw-radius: 32px"></rw-recorder>`,
};

/** What cannot be made is refused before the button is pressed. */
export const Refused = { tags: ['failing'], args: { for: 'refused', format: 'mp4', alpha: true } };
