import { imageSource } from 'renderwright/core';
import { withPasses } from 'renderwright/passes';
import { pictureOf } from './pixels.js';

/** A picture from `colorAt(x, y)`, which gives `[r, g, b, a = 255]`, counted from the top left. */
export function paint(width, height, colorAt) {
  const image = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    const [r, g, b, a = 255] = colorAt(at % width, Math.floor(at / width));
    image.data.set([r, g, b, a], at * 4);
  }
  return image;
}

export const flat = (color, width = 64, height = 48) => paint(width, height, () => color);

/** An image after some passes, at its own size unless told. */
export const through = (image, passes, moment) =>
  pictureOf(withPasses(imageSource(image), passes), { width: image.width, height: image.height, ...moment });

/** A source that fills its target with a GLSL `vec4` of `uv`: encoded and premultiplied. */
export const shaderSource = (expression, more = {}) => ({
  draw: (frame) =>
    frame.drawShader({
      name: 'A test',
      fragment: `in vec2 uv; out vec4 color; void main() { color = ${expression}; }`,
    }),
  ...more,
});

export function pngOf(image) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas.convertToBlob();
}
