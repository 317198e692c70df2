export { setWorkerFolder } from '../../core/src/index.js';
export {
  blobSink,
  canvasSource,
  check,
  definePass,
  estimate,
  fileSink,
  pickFileSink,
  privateFileSink,
  record,
  RenderwrightError,
  tusSink,
} from '../../video/src/index.js';
export type * from '../../video/src/public.js';
export type { RecorderLabels } from './labels.js';
export { RecorderElement, type RecorderEventMap, type RecorderState } from './recorder-element.js';
