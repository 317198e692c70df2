// What the frameworks test adds to its copy of each example.

/**
 * For each example, a file that must not pass its type check: `start`, then lines that are each wrong in one way, then
 * `end`, which is right.
 */
const wrongInReact = {
  start: "import { RwPool, RwRecorder, RwViewport } from 'renderwright/react';\nexport const wrong = <>",
  lines: [
    '<RwViewport quality="best" />',
    '<RwViewport keyEnergy="bright" />',
    '<RwViewport cameraOrbits="0deg 90deg 2m" />',
    '<RwViewport onLoad={(event) => event.currentTarget.start()} />',
    '<RwViewport onCameraChange={(event) => event.detail.source === "wind"} />',
    '<RwRecorder sink="file" />',
    '<RwRecorder onFinish={(event) => event.detail.frames.length} />',
    '<RwPool onFinish={() => {}} />',
  ],
  end: '<RwViewport onCameraChange={({ detail }) => detail.source} fieldOfView="30deg" /></>;',
};

export const MISTAKES = {
  next: { file: 'app/wrong.tsx', ...wrongInReact },
  react: { file: 'src/wrong.tsx', ...wrongInReact },
  vue: {
    file: 'src/Wrong.vue',
    start: '<script setup lang="ts"></script>\n<template>',
    lines: [
      '<rw-viewport quality="best" />',
      '<rw-viewport key-energy="bright" />',
      '<rw-viewport :key-color="0x102030" />',
      '<rw-viewport camera-orbits="0deg 90deg 2m" />',
      '<rw-viewport @camera-change="$event.detail.source === \'wind\'" />',
      '<rw-recorder sink="file" />',
      '<rw-recorder @finish="void $event.detail.frames.length" />',
    ],
    end: '<rw-viewport @camera-change="void $event.detail.source" field-of-view="30deg" /></template>',
  },
  svelte: {
    file: 'src/Wrong.svelte',
    start: '<script lang="ts">\n</script>',
    lines: [
      '<rw-viewport quality="best"></rw-viewport>',
      '<rw-viewport key-energy="bright"></rw-viewport>',
      '<rw-viewport camera-orbits="0deg 90deg 2m"></rw-viewport>',
      '<rw-viewport oncamera-change={(event) => event.detail.source === "wind"}></rw-viewport>',
      '<rw-recorder sink="file"></rw-recorder>',
      '<rw-recorder onfinish={(event) => event.detail.frames.length}></rw-recorder>',
    ],
    end: '<rw-viewport oncamera-change={({ detail }) => detail.source} field-of-view="30deg"></rw-viewport>',
  },
};

/** Pages that use the wrappers of `<rw-pool>` and `<rw-pass>` alone, at /few/. */
export const FEW_WRAPPERS = {
  react: {
    'few/index.html': '<script type="module" src="./main.js"></script>',
    'few/main.js': "import { RwPool } from 'renderwright/react';\nconsole.log(RwPool);",
  },
  next: {
    'app/few/page.tsx': `
      import { RwPass } from 'renderwright/react';
      import { Lamp } from './lamp';
      export default () => <><RwPass name="vintage" dither={false} grain={0.5} /><Lamp /></>;`,
    'app/few/lamp.tsx': `'use client';
      import { RwPool } from 'renderwright/react';
      export const Lamp = () => <RwPool energy={-1} color={0x0b1230} onError={({ error }) => (document.body.dataset.heard = error.message)} />;`,
  },
};
