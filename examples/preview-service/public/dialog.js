import { getServerEstimate } from './service.js';
import { cardOf, lengthOf } from './words.js';

const dialog = document.querySelector('dialog');
const form = dialog.querySelector('form');

/** An offer has `seconds` and a `note`, or the `reason` why that place is off. */
async function browserOffer(recorder) {
  if (['preparing', 'recording', 'finishing'].includes(recorder.state))
    return { reason: 'This tab is already drawing.' };
  const { ok, reason } = await recorder.check();
  if (!ok) return { reason };
  const { low, high, renderer } = await recorder.estimate();
  return { seconds: Math.sqrt(low * high), renderer, note: `Drawn by ${cardOf(renderer)}. Keep this tab open.` };
}

function serverOffer(estimate, kind) {
  const queue = estimate.ahead ? `Starts after ${estimate.ahead} more.` : 'Starts at once.';
  return { seconds: estimate[kind], reason: estimate.reason, note: `${queue} You may close this tab.` };
}

function showOffer(place, offer, isFaster) {
  const [input, badge, time, note] = form.querySelectorAll(`#${place} :is(input, b, output, small)`);
  input.disabled = !offer?.seconds;
  badge.hidden = !isFaster;
  time.value = offer ? (offer.seconds ? `about ${lengthOf(offer.seconds)}` : 'off') : '…';
  note.textContent = offer ? (offer.reason ?? offer.note) : 'Timing a few frames.';
}

/** Asks what to render, and where. Resolves with the answer, or with nothing if the user backs out. */
export async function askWhere(shot, recorder) {
  const found = {};
  let picked;

  function update() {
    const kind = form.elements.kind.value;
    const offers = {
      browser: kind === 'final' ? { reason: 'A final render is made only on the server.' } : found.browser,
      server: found.server && serverOffer(found.server, kind),
    };
    const usable = Object.keys(offers).filter((place) => offers[place]?.seconds);
    const [fastest] = usable.toSorted((a, b) => offers[a].seconds - offers[b].seconds);
    for (const place in offers) showOffer(place, offers[place], usable.length > 1 && place === fastest);
    const choice = usable.includes(picked) ? picked : offers.browser && offers.server && fastest;
    for (const input of form.elements.place) input.checked = input.value === choice;
    form.elements.go.disabled = !choice;
    form.querySelector('#size').textContent = `${shot.sizes[kind].width} × ${shot.sizes[kind].height}`;
  }

  form.onchange = ({ target }) => {
    if (target.name === 'place') picked = target.value;
    update();
  };
  dialog.returnValue = '';
  update();
  dialog.showModal();

  let open = true;
  for (const [place, asking] of Object.entries({ browser: browserOffer(recorder), server: getServerEstimate() })) {
    asking
      .catch((error) => ({ reason: error.message }))
      .then((answer) => {
        found[place] = answer;
        if (open) update();
      });
  }
  await new Promise((resolve) => (dialog.onclose = resolve));
  open = false;
  if (dialog.returnValue === 'go')
    return { ...Object.fromEntries(new FormData(form)), renderer: found.browser?.renderer };
}
