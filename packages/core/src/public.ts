// What `renderwright/core` gives. The manual names all of it.
export { asError, RenderwrightError } from './errors.js';
export { parseFile, type FileInput } from './fetching.js';
export { drawFrame, type Fit, type Frame } from './frame/frame.js';
export { presentFrame, type Presented } from './frame/present.js';
export { FrameReader, type ReadFrame } from './frame/reader.js';
export { toImageData, type FrameSource, type Moment, type Pixels } from './frame/source.js';
export { countStage, StageClock, timeStage, type StageTimes } from './frame/timings.js';
export { coreState, onCoreState, restart, sharedGpu, shutdown, type CoreState } from './gpu/context.js';
export type { Gpu } from './gpu/gpu.js';
export type { Program, ShaderSource, Uniforms } from './gpu/program.js';
export {
  createTarget,
  createTexture,
  type OwnedTarget,
  type Size,
  type Target,
  type TargetFormat,
  type TargetOptions,
} from './gpu/targets.js';
export { PassChain, type ChainSettings } from './passes/chain.js';
export {
  createPass,
  type AnyPass,
  type Pass,
  type PassContext,
  type PassSettings,
  type PassUse,
  type Stage,
  type View,
} from './passes/definition.js';
export type { Param, Params, ParamValues, TextureInput } from './passes/params.js';
export { definePass } from './passes/registry.js';
export { ScriptWorker } from './script-worker.js';
export { canvasSource, type DrawCanvas } from './sources/canvas-source.js';
export { imageSource } from './sources/image-source.js';
export type { SourceInput } from './sources/to-source.js';
export { videoSource } from './sources/video-source.js';
export { Raster, type RasterContent } from './sources/raster.js';
export { COLOR_GLSL, linearRgb, parseColor, toEncoded, toLinear, type ColorInput, type Rgba } from './values/color.js';
export {
  choiceParser,
  invalidValue,
  kebabCase,
  listOf,
  numberParser,
  parseBoolean,
  parsePixels,
  parseSeconds,
  parseText,
  splitList,
  vectorParser,
  type NumberRules,
  type Parser,
} from './values/parsers.js';
export { Listeners, nextTask, untilAborted } from './waiting.js';
export { setWorkerFolder, type WorkerScript } from './workers.js';
