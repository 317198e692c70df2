'use client';

import { useState } from 'react';
import { RwAsciiCanvas, RwPass, RwPool, RwRecorder, RwViewport } from 'renderwright/react';
import { linkSink } from './link-sink';

const LOOKS = ['bloom', 'oil-paint', 'pixelate', 'vintage'];

export function Studio() {
  const [look, setLook] = useState(LOOKS[0]);
  const [lamp, setLamp] = useState(1.5);
  const [status, setStatus] = useState('Loading …');
  const [link, setLink] = useState<string>();
  const [sink] = useState(() => linkSink(setLink));

  return (
    <main>
      <RwViewport
        id="stage"
        src="/lighthouse.glb"
        alt="A lighthouse at night, cut open like a doll's house"
        autoplay
        cameraControls
        cameraOrbit="10deg 81deg 13.2m"
        cameraTarget={[0, 2.2, 0]}
        sky="#04061a #131f56 #0b1230"
        ambient="#3c4680"
        keyColor="#8fb0ff"
        keyEnergy={0.45}
        outline={1.2}
        onLoad={({ currentTarget }) => setStatus(`Loaded, ${currentTarget.duration} seconds long.`)}
        onError={({ error }) => setStatus(error.message)}
      >
        <RwPool position={[1.6, 1.4, -0.3]} color={0xffa828} range={3.5} energy={lamp} />
        <RwPass name={look} />
      </RwViewport>
      <aside>
        <RwAsciiCanvas for="stage" cols={64} alt="The same, in letters" />
        <label>
          Look
          <select value={look} onChange={(event) => setLook(event.target.value)}>
            {LOOKS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Lamp
          <input
            type="range"
            max={3}
            step={0.1}
            value={lamp}
            onChange={(event) => setLamp(event.target.valueAsNumber)}
          />
        </label>
        <RwRecorder
          for="stage"
          width={1280}
          height={720}
          format="mp4"
          sink={sink}
          onFinish={({ detail }) => setStatus(`Recorded ${detail.frames} frames.`)}
        />
        <output>{status}</output>
        {link && (
          <a href={link} download="lighthouse.mp4">
            Save what the sink was given
          </a>
        )}
      </aside>
    </main>
  );
}
