import { expect } from '@open-wc/testing';
import { canvasSource } from 'renderwright/core';
import { expectClose, pictureOf, pixelAt } from '../../../../test/support/pixels.js';

describe("reading a host's canvas", () => {
  for (const settings of [{}, { willReadFrequently: true }, { willReadFrequently: true, colorSpace: 'display-p3' }]) {
    it(`gives the colours of a 2D one with ${JSON.stringify(settings)}, opaque or not`, async () => {
      const context = Object.assign(document.createElement('canvas'), { width: 64, height: 48 }).getContext(
        '2d',
        settings,
      );
      const source = canvasSource(context.canvas, (alpha) => {
        context.reset();
        context.fillStyle = `rgb(200 100 50 / ${alpha})`;
        context.fillRect(0, 0, 64, 48);
      });
      for (const time of [1, 0.6, 1])
        expectClose(pixelAt(await pictureOf(source, { time }), 9, 9), [200, 100, 50, time * 255], 2);
    });
  }

  for (const kind of ['webgl', 'webgl2']) {
    it(`reads the screen of a ${kind} one, and leaves its own target bound`, async () => {
      const gl = Object.assign(document.createElement('canvas'), { width: 64, height: 48 }).getContext(kind);
      const target = gl.createFramebuffer();
      const source = canvasSource(gl.canvas, () => {
        gl.clearColor(1, 0.2, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      });
      expect(pixelAt(await pictureOf(source), 9, 9)).to.deep.equal([255, 51, 0, 255]);
      expect(gl.getParameter(gl.READ_FRAMEBUFFER_BINDING ?? gl.FRAMEBUFFER_BINDING)).to.equal(target);
    });
  }
});
