import { defineElement } from './define.js';
import { PassElement } from './parts/pass-element.js';
import { PoolElement } from './parts/pool-element.js';

export { defineElement, PassElement, PoolElement };
export { parseAmbient } from './ambient.js';
export type { Listen, PictureEventMap, ProblemEvent, SettingsEventMap } from './events.js';
export { PartElement, type PassRequest, type PictureParts } from './parts/part-element.js';
export { placePool, type Length, type PoolValues } from './parts/pool-values.js';
export type { FrameHook, Picture } from './picture/composer.js';
export type { OpenedFile } from './picture/open-media.js';
export { PictureElement, type PictureState } from './picture/picture-element.js';
export type { SnapshotOptions, ToBlobOptions } from './picture/snapshot.js';
export type { PictureStats } from './picture/stats.js';
export { problemStyles } from './problems.js';
export { Reference } from './reference.js';
export { setting, SettingsElement, sheetFor } from './settings-element.js';

/** Registers a picture element, with `<rw-pass>` and `<rw-pool>` first so that its first frame has them. */
export function definePictureElement(tag: string, element: CustomElementConstructor): void {
  defineElement('rw-pass', PassElement);
  defineElement('rw-pool', PoolElement);
  defineElement(tag, element);
}
