import { expect } from '@open-wc/testing';
import {
  COLOR_GLSL,
  drawFrame,
  parseColor,
  parsePixels,
  parseSeconds,
  sharedGpu,
  StageClock,
  vectorParser,
} from 'renderwright/core';
import { decodeSrgb, encodeSrgb, expectClose, momentOf } from '../../../../test/support/pixels.js';

describe('values as people type them', () => {
  it('reads vectors, times and sizes in each usual form', () => {
    for (const typed of ['1 2 -3', '1,2,-3', ' 1, 2,\t−3 ', '[1, 2, -3]', [1, 2, -3], Float32Array.of(1, 2, -3)]) {
      expect(vectorParser(3)(typed, 'v')).to.eql([1, 2, -3]);
    }
    expect(['5', '5s', ' 5 S', '5000ms', 5].map((typed) => parseSeconds(typed, 't'))).to.eql([5, 5, 5, 5, 5]);
    expect(['640', '640px', '6.4e2'].map((typed) => parsePixels(typed, 'w'))).to.eql([640, 640, 640]);
  });

  it('reads any CSS colour', () => {
    for (const typed of ['#ff6347', '#FF6347 ', 'ff6347', 'tomato', 'rgb(255 99 71)', 'hsl(9 100% 64%)', 0xff6347]) {
      expectClose(
        parseColor(typed, 'c').map((channel) => channel * 255),
        [255, 99, 71, 255],
      );
    }
    expect(parseColor('transparent', 'c')[3]).to.equal(0);
  });

  it('names the setting, what it takes and what it got', () => {
    expect(() => parsePixels('wide', 'width')).to.throw(
      'width must be a whole number of at least 1, but it is "wide".',
    );
    expect(() => parseSeconds('1,5', 'duration')).to.throw('decimal point');
    for (const wrong of ['', '5 parsecs', '5constructor', NaN, Infinity, -1, null]) {
      expect(() => parseSeconds(wrong, 'duration'), String(wrong)).to.throw('duration must be');
    }
    expect(() => vectorParser(3)('1 2', 'position')).to.throw('position must be 3 numbers');
    for (const wrong of ['reed', '', -1, [300, 0, 0]]) expect(() => parseColor(wrong, 'color')).to.throw('CSS colour');
  });
});

it("converts colour on the GPU within a tenth of a level of sRGB's own curves", async () => {
  const moment = momentOf({ width: 1024, height: 1 });
  const values = new Float32Array(1024 * 4);
  const fragment = `${COLOR_GLSL} out vec4 color;
    void main() {
      vec3 x = vec3(floor(gl_FragCoord.x) / 1023.);
      color = vec4(toLinear(x).r, toEncoded(x * x).r, toEncoded(toLinear(x * 3.)).r, 1);
    }`;
  const target = { width: 1024, height: 1, format: 'rgba32f' };
  drawFrame({ gpu: await sharedGpu(), clock: new StageClock(), moment, target }, (frame) => {
    frame.drawShader({ name: 'A test', fragment });
    frame.gl.readPixels(0, 0, 1024, 1, frame.gl.RGBA, frame.gl.FLOAT, values);
  });
  for (let at = 0; at < 1024; at++) {
    const x = at / 1023;
    expect(encodeSrgb(values[at * 4])).to.be.closeTo(x, 0.1 / 255);
    expect(values[at * 4]).to.be.closeTo(decodeSrgb(x), 0.001);
    expect(values[at * 4 + 1]).to.be.closeTo(encodeSrgb(x * x), 0.1 / 255);
    expect(values[at * 4 + 2], 'above 1').to.be.closeTo(x * 3, 0.001 + x * 0.03);
  }
});
