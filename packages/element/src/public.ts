// What `renderwright/element` gives. The manual names all of it.
export { defineElement } from './define.js';
export type { Listen, PictureEventMap, ProblemEvent, SettingsEventMap } from './events.js';
export { PartElement, type PassRequest, type PictureParts } from './parts/part-element.js';
export { PassElement } from './parts/pass-element.js';
export { PoolElement } from './parts/pool-element.js';
export type { Length, PoolValues } from './parts/pool-values.js';
export type { FrameHook, Picture } from './picture/composer.js';
export { definePictureElement } from './picture/define.js';
export type { OpenedFile } from './picture/open-media.js';
export { PictureElement, type PictureState } from './picture/picture-element.js';
export type { SnapshotOptions, ToBlobOptions } from './picture/snapshot.js';
export type { PictureStats } from './picture/stats.js';
export { setting, SettingsElement } from './settings-element.js';
