import { CopyPass, EffectComposer, EffectPass } from 'postprocessing';
import { drawFrame, FrameReader, imageSource, sharedGpu, StageClock, toImageData } from 'renderwright/core';
import { withPasses } from 'renderwright/passes';
import {
  CanvasTexture,
  HalfFloatType,
  PerspectiveCamera,
  SRGBColorSpace,
  UnsignedByteType,
  WebGLRenderer,
} from 'three';
import { canvasPicture, peerEffects } from './three-chain.js';

const FRAMES = 12;

async function paintPicture(width, height) {
  const image = Object.assign(new Image(), { src: '/examples/assets/harbour.svg' });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d').drawImage(image, 0, 0, width, height);
  return canvas;
}

/** Reading a pixel ends a frame: it waits for all the drawing. */
const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));

async function timeFrames(drawOne) {
  for (let warmUp = 0; warmUp < 2; warmUp++) await drawOne();
  const start = performance.now();
  for (let index = 0; index < FRAMES; index++) await drawOne();
  return (performance.now() - start) / FRAMES;
}

async function ours({ width, height, floats }) {
  const picture = imageSource(await createImageBitmap(await paintPicture(width, height)));
  // A source that may draw above 1, and so cannot hand over its 8-bit texture, gets a half-float target.
  const source = withPasses(floats ? Object.create(picture, { hdr: { value: true }, asTarget: {} }) : picture, [
    'bloom',
    'chromatic-aberration',
    'scanlines',
    'vignette',
    'dither',
  ]);
  const gpu = await sharedGpu();
  const moment = { time: 0, index: 0, width, height, exact: false, signal: new AbortController().signal };
  return {
    measure: () =>
      timeFrames(async () => {
        await source.prepare(moment);
        drawFrame({ gpu, clock: new StageClock(), moment, target: { width, height } }, (frame) => {
          frame.drawSource(source);
          finish(frame.gl);
        });
      }),
    async picture() {
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext('2d').putImageData(toImageData(await new FrameReader(source).read(moment)), 0, 0);
      return canvas.convertToBlob();
    },
    dispose: () => source.release(),
  };
}

async function postprocessing({ width, height, floats }) {
  const renderer = new WebGLRenderer({
    powerPreference: 'high-performance',
    antialias: false,
    stencil: false,
    depth: false,
  });
  renderer.setSize(width, height);
  const frameBufferType = floats ? HalfFloatType : UnsignedByteType;
  const composer = new EffectComposer(renderer, { frameBufferType, depthBuffer: false });
  const effects = peerEffects({ width, offset: 2, spacing: 3, scanlines: 0.4, levels: 8 });
  composer.addPass(new EffectPass(new PerspectiveCamera(), ...Object.values(effects)));

  // The picture goes into the composer's buffer once, so the peer pays for the effects alone.
  const texture = Object.assign(new CanvasTexture(await paintPicture(width, height)), { colorSpace: SRGBColorSpace });
  new CopyPass(composer.inputBuffer, false).render(renderer, { texture });
  return {
    measure: () =>
      timeFrames(() => {
        composer.render();
        finish(renderer.getContext());
      }),
    picture() {
      composer.render();
      return canvasPicture(renderer.domElement);
    },
    dispose() {
      composer.dispose();
      renderer.forceContextLoss();
    },
  };
}

export default [false, true].flatMap((floats) =>
  [720, 1080].map((height) => {
    const settings = { width: (height * 16) / 9, height, floats };
    return {
      title: `${height}p, ${floats ? 'half floats' : '8-bit'}`,
      target: floats ? undefined : 3,
      contestants: { renderwright: () => ours(settings), postprocessing: () => postprocessing(settings) },
    };
  }),
);
