const ATTRIBUTES = {
  sky: '#04061a #131f56 #0b1230',
  ambient: '#3c4680',
  'key-color': '#8fb0ff',
  'key-energy': 0.45,
  'key-direction': '0.35 -1.3 -0.5',
  'outline-color': '#1a1226',
};

const POOLS = `
  <rw-pool id="lamp" position="1.6 1.4 -0.3" color="#ffa828" range="3.5" energy="1.5"></rw-pool>
  <rw-pool position="-1.1 1.7 -1.3" color="#2f7bff" range="2.2" energy="1.3"></rw-pool>`;

/**
 * Lights the lighthouse with a blue moon, the window's glow and an amber lamp, whose id is `lamp`. Give the `width` at
 * which it shows, and a phone gets finer outlines.
 */
export function lightForNight(viewport, width = 900) {
  for (const [name, value] of Object.entries(ATTRIBUTES)) viewport.setAttribute(name, value);
  viewport.setAttribute('outline', Math.min(1.5, Math.ceil(width / 60) / 10));
  viewport.insertAdjacentHTML('afterbegin', POOLS);
}
