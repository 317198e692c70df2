import { brazier, firs, fruit, hill, logs, plinth, print, stand, stones } from './props.js';

/** Each has the viewport's attributes, the tags inside it, the strongest wind that it offers, its props and its cloth's print. */
export const PRESETS = {
  canopy: {
    view: {
      alt: 'Smoke from a brazier fills a striped silk canopy, and spills round its edges',
      'camera-orbit': '28deg 81deg 5m',
      'camera-target': '0 1 0',
      sky: '#0c1238 #3b3568 #15132e',
      ambient: '#7d7cb0',
      'key-color': '#ffd9ad',
      'key-energy': 0.95,
      'key-direction': '0.7 -0.5 -0.5',
    },
    tags: `
<rw-smoke size="2.3 2.5" buoyancy="1.4" dissipation="0.15" warmup="4">
  <rw-emitter position="0 0.33 0" radius="0.2" density="2"></rw-emitter>
</rw-smoke>
<rw-cloth size="1.35" height="1.3" slack="0.1" weight="0.035"></rw-cloth>
<rw-pool position="0 0.4 0.1" color="#ff8a30" range="1.2" energy="1.3"></rw-pool>`,
    gale: 1,
    props: () => [...plinth('#4b4670'), ...brazier(0, 0, 0.27)],
    print: () =>
      print((_, fill) => {
        for (let stripe = 0; stripe < 9; stripe++) fill(stripe % 2 ? '#fbeed8' : '#d8372f', stripe / 9, 0, 1, 1);
      }),
  },

  plume: {
    view: {
      alt: 'A dense plume of smoke climbs through a brass ring, between an amber light and a blue one',
      'camera-orbit': '0deg 86deg 5.8m',
      'camera-target': '0 1.25 0',
      sky: '#05081c #18234f #070a1c',
      ambient: '#3d4878',
      'key-color': '#fff1de',
      'key-energy': 1.3,
      'key-direction': '0.8 -0.55 -0.3',
    },
    tags: `
<rw-smoke size="2 3.2" buoyancy="0.9" vorticity="1.3" thickness="1.4" dissipation="0.15" color="#b9bac4" warmup="5">
  <rw-emitter position="0 0.3 0" radius="0.22" density="2.5"></rw-emitter>
</rw-smoke>
<rw-obstacle shape="ring" position="0 1.15 0" size="1.3 0.06" rotation="12 0 -10" color="#e0aa48"></rw-obstacle>
<rw-pool position="1.1 1.5 0.5" color="#2f8bff" range="2.2" energy="1.6"></rw-pool>
<rw-pool position="-0.3 0.3 0.6" color="#ff7a1a" range="1.4" energy="1.8"></rw-pool>`,
    gale: 1,
    props: () => [...plinth('#2a3157'), ...brazier(0, 0, 0.33)],
  },

  fire: {
    view: {
      alt: 'A campfire burns in a ring of stones, among fir trees at night',
      'camera-orbit': '0deg 79deg 4.5m',
      'camera-target': '0 0.72 0',
      sky: '#03051a #141f4a #05081a',
      ambient: '#2b3566',
      'key-color': '#8fb0ff',
      'key-energy': 0.22,
      'key-direction': '0.5 -0.8 -0.3',
    },
    tags: `
<rw-smoke fire size="1.25 2" vorticity="1.2">
  <rw-emitter position="0 0.08 0" radius="0.34"></rw-emitter>
</rw-smoke>`,
    gale: 1.2,
    props: () => [
      ...plinth('#5c5a48', 2.1),
      ...stones('#8b8790', 0.62, 14, 0.115),
      ...logs(),
      ...firs('#2c5c48', [-1.45, -0.9, 1.7], [-0.95, -1.55, 1.25], [1.5, -0.8, 1.45], [1.05, -1.5, 1.9]),
    ],
  },

  flag: {
    view: {
      alt: 'A flag with a lighthouse on it ripples on a green hill',
      'camera-orbit': '-14deg 94deg 5.3m',
      'camera-target': '0 1.3 0',
      sky: '#2f74d8 #d9ecf8',
      fog: '#d9ecf8 7 60',
      ambient: '#8496c4',
      'key-color': '#fff0d2',
      'key-energy': 0.95,
      'key-direction': '0.75 -0.5 -0.42',
    },
    tags: `
<rw-cloth shape="flag" size="1.8 1.2" height="2.35" wind="6 0 0" weight="0.08" stiffness="0.5"></rw-cloth>`,
    gale: 12,
    props: () => [
      ...hill('#6fae4e', [-0.9, -0.95, 0], [3.2, 1.15, 2.4]),
      ...hill('#4f9460', [6, -1.6, -9], [8, 2.4, 4]),
      ...hill('#4a8a72', [-3, -2, -15], [11, 3.6, 4]),
      ...firs('#2c6a4c', [4.6, -7, 1.8], [5.5, -7.4, 2.2], [6.2, -6.8, 1.7]),
    ],
    print: () =>
      print((pen, fill) => {
        const shape = (color, path) => Object.assign(pen, { fillStyle: color }).fill(new Path2D(path));
        fill('#e0452f', 0, 0, 1, 1);
        shape('#ffc445', 'M.3 .3L1 .04V.56ZM.3 .3L0 .19V.41Z');
        shape('#fff6e4', 'M.24 .84L.265 .38H.245V.35H.27V.24H.255L.3 .15L.345 .24H.33V.35H.355V.38H.335L.36 .84Z');
        fill('#1d2f6b', 0, 0.82, 1, 1);
      }),
  },

  painted: {
    look: 'oil-paint',
    view: {
      alt: 'A blue cloth hangs through a brass ring, beside a bowl of fire and some fruit',
      'camera-orbit': '20deg 80deg 4.5m',
      'camera-target': '0 0.84 0',
      sky: '#1c2a2e #6a5a3c #2a2118',
      ambient: '#8a7f78',
      'key-color': '#ffe7c2',
      'key-energy': 0.95,
      'key-direction': '0.75 -0.55 -0.35',
    },
    tags: `
<rw-cloth shape="ring" position="-0.5 0 0" size="1.15 2.4" height="1.3" color="#3f82e8" wind="0.2 0 0"></rw-cloth>
<rw-smoke fire position="0.6 0 0" size="1 1.6" light="0.6" wind="0.2 0 0">
  <rw-emitter position="0.6 0.22 0" radius="0.22"></rw-emitter>
</rw-smoke>`,
    gale: 1.5,
    props: () => [
      ...plinth('#8a5a36', 1.4),
      ...brazier(0.6, 0, 0.27),
      ...stand(-0.5, 1.785, 0.5),
      ...fruit([0.2, 0.55, '#e8862a'], [0.39, 0.64, '#c8352c'], [0.22, 0.76, '#e8c23a']),
    ],
  },
};
