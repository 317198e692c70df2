import { compress } from '../support/compress.mjs';

/** `compress-model` takes the `bytes` of a .glb and a `method`, and gives the bytes of the compressed file. */
export default {
  name: 'compress',
  async executeCommand({ command, payload }) {
    return command === 'compress-model' ? [...(await compress(payload.bytes, payload.method))] : undefined;
  },
};
