import { defineElement } from '../define.js';
import { PassElement } from '../parts/pass-element.js';
import { PoolElement } from '../parts/pool-element.js';

/** Registers a picture element, with `<rw-pass>` and `<rw-pool>` first so that its first frame has them. */
export function definePictureElement(tag: string, element: CustomElementConstructor): void {
  defineElement('rw-pass', PassElement);
  defineElement('rw-pool', PoolElement);
  defineElement(tag, element);
}
