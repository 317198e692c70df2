import { html } from 'lit';

const range = (min, max, step) => ({ control: { type: 'range', min, max, step } });
const choice = (...options) => ({ control: 'inline-radio', options });
const SHADING = choice('smooth', 'cel', 'voxel');

export default {
  title: 'Smoke, fire and cloth',
  component: 'rw-smoke',
  loaders: [async () => ({ dynamics: await import(/* @vite-ignore */ `${location.origin}/dist/cdn/dynamics.js`) })],
};

export const Smoke = {
  args: { shading: 'smooth', color: '#dfe2ea', thickness: 1, buoyancy: 1, vorticity: 1, wind: '0 0 0', resolution: 48 },
  argTypes: {
    shading: SHADING,
    color: { control: 'color' },
    thickness: range(0, 3, 0.1),
    buoyancy: range(0, 3, 0.1),
    vorticity: range(0, 3, 0.1),
    resolution: range(16, 96, 8),
  },
  render: ({ shading, color, thickness, buoyancy, vorticity, wind, resolution }) => html`
    <rw-viewport alt="A plume of smoke" autoplay camera-controls duration="15" background="#0b1230">
      <rw-smoke shading=${shading} color=${color} thickness=${thickness} buoyancy=${buoyancy} vorticity=${vorticity}
        wind=${wind} resolution=${resolution}></rw-smoke>
    </rw-viewport>`,
};

export const Fire = {
  args: { shading: 'smooth', glow: 1, cooling: 1.7 },
  argTypes: { shading: SHADING, glow: range(0, 3, 0.1), cooling: range(0.5, 5, 0.1) },
  render: ({ shading, glow, cooling }) => html`
    <rw-viewport alt="A fire" autoplay camera-controls duration="15" background="#07091a">
      <rw-smoke fire size="1.3 2" shading=${shading} glow=${glow} cooling=${cooling}></rw-smoke>
      <rw-pass name="bloom" strength="0.5"></rw-pass>
    </rw-viewport>`,
};

export const Emitters = {
  args: { velocity: '1.5 0.5 0', radius: 0.18, temperature: 1 },
  argTypes: { radius: range(0.08, 0.4, 0.02), temperature: range(0, 2, 0.1) },
  render: ({ velocity, radius, temperature }) => html`
    <rw-viewport alt="Two jets of smoke meet" autoplay camera-controls duration="15" background="#0b1230">
      <rw-smoke size="2.4 2 1.4">
        <rw-emitter position="-0.7 0.3 0" velocity=${velocity} radius=${radius} temperature=${temperature}></rw-emitter>
        <rw-emitter position="0.7 0.3 0" velocity="-1.5 0.5 0" radius="0.18"></rw-emitter>
      </rw-smoke>
    </rw-viewport>`,
};

export const Cloth = {
  args: { shape: 'flag', columns: 33, stiffness: 0.2, wind: '4 0 0', color: '#d9534a' },
  argTypes: {
    shape: choice('flag', 'canopy', 'ring'),
    columns: range(9, 81, 4),
    stiffness: range(0, 1, 0.05),
    color: { control: 'color' },
  },
  render: ({ shape, columns, stiffness, wind, color }) => html`
    <rw-viewport alt="Cloth in the wind" autoplay camera-controls duration="15" bands="8" shadow-intensity="0.25" outline="1">
      <rw-cloth shape=${shape} columns=${columns} stiffness=${stiffness} wind=${wind} color=${color}></rw-cloth>
    </rw-viewport>`,
};

export const Obstacle = {
  args: { shape: 'sphere', size: '0.7', rotation: '0 0 0' },
  argTypes: { shape: choice('sphere', 'box', 'cylinder', 'ring') },
  render: ({ shape, size, rotation }) => html`
    <rw-viewport alt="A sheet falls on a solid" autoplay camera-controls duration="4" bands="8" shadow-intensity="0.25">
      <rw-cloth shape="sheet" weight="0.15" warmup="0"></rw-cloth>
      <rw-obstacle shape=${shape} size=${size} rotation=${rotation}></rw-obstacle>
    </rw-viewport>`,
};

export const Coupled = {
  args: { porosity: 0, weight: 0.03 },
  argTypes: { porosity: range(0, 1, 0.1), weight: range(0.01, 0.2, 0.01) },
  render: ({ porosity, weight }) => html`
    <rw-viewport alt="Smoke fills a canopy" autoplay camera-controls duration="15" background="#0b1230" bands="8">
      <rw-smoke resolution="40" buoyancy="1.4"></rw-smoke>
      <rw-cloth porosity=${porosity} weight=${weight}></rw-cloth>
    </rw-viewport>`,
};
