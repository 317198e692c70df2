import { canvasSource, record } from 'renderwright/video';

onmessage = async ({ data: options }) => {
  const context = new OffscreenCanvas(64, 48).getContext('2d');
  const source = canvasSource(context.canvas, (time, index) => {
    context.fillStyle = `rgb(${index * 10} 90 200)`;
    context.fillRect(0, 0, 64, 48);
  });
  postMessage(await record({ source, ...options }).catch((error) => ({ error: String(error) })));
};
