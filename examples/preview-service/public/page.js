import { isOpen, showJobs, showVersions } from './board.js';
import { askWhere } from './dialog.js';
import { drawHere } from './draw-here.js';
import { cancelJob, createJob, getShot, watchBoard } from './service.js';
import { cardOf, titleOf } from './words.js';

const find = (selector) => document.querySelector(selector);
const [frame, video, notice] = ['iframe', 'video', '#notice'].map(find);
const complain = (error) => (notice.textContent = error.message);

let board = { jobs: [], versions: [] };
let playing;
/** The ids of the job that this tab asked for last, and of the one that it is drawing. */
let awaited, drawing;

/** Shows a version, or with none, the shot. */
function play(version) {
  playing = version?.number;
  frame.hidden = Boolean(version);
  video.hidden = find('#back').hidden = !version;
  find('#showing').textContent = version ? `Version ${playing}` : 'The shot';
  find('#drawn-by').textContent = version
    ? `${titleOf(version)}, drawn by ${cardOf(version.renderer)}`
    : 'as it stands, in this browser';
  showVersions(board.versions, playing, play);
  if (!version) return video.pause();
  video.src = `/versions/${playing}.mp4`;
  video.play().catch(() => {}); // Where sound may not start by itself, the controls are there.
}

function cancel(id) {
  if (id === drawing) recorder.cancel();
  cancelJob(id).catch(complain);
}

function follow(next) {
  const wasAway = !find('#away').hidden;
  if (wasAway && awaited && next?.jobs.every(({ id }) => id !== awaited)) {
    notice.textContent = 'The service has restarted, and the job was lost. Render it again.';
    awaited = undefined;
    recorder.cancel();
  }
  find('#away').hidden = Boolean(next);
  board = next ?? board;
  showJobs(board.jobs, cancel);
  showVersions(board.versions, playing, play);

  const drawn = board.jobs.find(({ id }) => id === drawing);
  if (drawn && !isOpen(drawn) && drawn.state !== 'done') recorder.cancel();
  const number = board.jobs.find(({ id }) => id === awaited)?.version;
  if (!number) return;
  awaited = undefined;
  play(board.versions.find((version) => version.number === number));
}

async function render() {
  const answer = await askWhere(shot, recorder);
  if (!answer) return;
  notice.textContent = '';
  awaited = await createJob(answer);
  follow(board); // The board may have told of the job before its token came.
  if (answer.place === 'browser') await drawHere((drawing = awaited), recorder);
}

watchBoard(follow);
find('#back').onclick = () => play();

const shot = await getShot();
const { fps, frames, sizes } = shot;
find('#facts').textContent = `${frames} frames at ${fps} fps`;
await new Promise((onload) => Object.assign(frame, { src: shot.page, onload }));
const recorder = frame.contentDocument.querySelector('rw-recorder');
// A range has no sound, and says in the file how many frames it should have.
Object.assign(recorder, sizes.preview, { fps, duration: frames / fps, range: `0 ${frames}`, format: 'mp4' });
Object.assign(find('#render'), { disabled: false, onclick: () => render().catch(complain) });
