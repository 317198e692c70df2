import { canvasSource } from '/dist/cdn/renderwright.js';

const SHADER = `
struct Settings { angle: f32, aspect: f32 }
struct Corner { @builtin(position) position: vec4f, @location(0) color: vec3f }
@group(0) @binding(0) var<uniform> settings: Settings;

@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
  let turn = settings.angle + f32(index) * 2.0944;
  var colors = array(vec3f(1.3, .5, .1), vec3f(.1, 1.2, .9), vec3f(1.1, .2, 1.2));
  return Corner(vec4f(sin(turn) / settings.aspect * .8, cos(turn) * .8, 0, 1), colors[index]);
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }`;

async function triangleSource() {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  if (!device) throw new Error('This example needs a browser with WebGPU.');
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgpu');
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });

  const module = device.createShaderModule({ code: SHADER });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  const buffer = device.createBuffer({ size: 8, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const group = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [{ binding: 0, resource: { buffer } }],
  });

  return canvasSource(canvas, (time, index, { width, height }) => {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    device.queue.writeBuffer(buffer, 0, Float32Array.of((time * Math.PI) / 2, width / height));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, clearValue: [0.1, 0.12, 0.26, 1], loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
  });
}

try {
  document.querySelector('rw-viewport').source = await triangleSource();
} catch (error) {
  document.querySelector('header p').textContent = error.message;
}
