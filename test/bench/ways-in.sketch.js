// The sketch of the ways-in benchmark. As a worker, it also records it.
import { canvasSource, record } from '/dist/cdn/video.js';

export function sketch() {
  const canvas = new OffscreenCanvas(640, 360);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  return canvasSource(canvas, (time, _, { width, height }) => {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    for (let stripe = 0; stripe < 24; stripe++) {
      context.fillStyle = `hsl(${stripe * 25 + time * 90} 60% ${30 + (stripe % 4) * 12}%)`;
      context.fillRect(0, ((stripe + Math.sin(time * 3 + stripe) - 1) * height) / 23, width, height);
    }
  });
}

if (!globalThis.document) onmessage = ({ data }) => record({ source: sketch(), ...data }).then(() => postMessage(true));
