import { createTarget, createTexture, type Gpu } from '../../../core/src/index.js';

const SIZE = { width: 4, height: 4 };
const warmed = /* @__PURE__ */ new WeakSet<Gpu>();

/**
 * A software renderer compiles code for its first mipmap and its first resolve, which takes longer than a small model
 * takes to load. This has it do so in the meantime.
 */
export function warmUp(gpu: Gpu): void {
  if (!gpu.software || warmed.has(gpu)) return;
  warmed.add(gpu);
  const { gl } = gpu;
  // Making a target waits for the renderer, so it comes first.
  const [many, one] = [Math.min(4, gpu.maxSamples), 0].map((samples) =>
    createTarget(gl, { ...SIZE, samples, depth: samples > 0 }),
  );
  // Chromium sets up the first bitmap that it shows with calls that would wait for the first frame.
  const screen = document.createElement('canvas').getContext('bitmaprenderer')!;
  if (gl.canvas instanceof OffscreenCanvas) screen.transferFromImageBitmap(gl.canvas.transferToImageBitmap());
  const texture = createTexture(gl, SIZE, { storage: gl.SRGB8_ALPHA8, levels: 3 });
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, many.framebuffer);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, one.framebuffer);
  gl.blitFramebuffer(0, 0, SIZE.width, SIZE.height, 0, 0, SIZE.width, SIZE.height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  gl.deleteTexture(texture);
  for (const target of [many, one]) target.dispose();
  gl.flush();
}
