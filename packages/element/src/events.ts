import type { RenderwrightError } from '../../core/src/index.js';

/** An `error` event of any element. */
export interface ProblemEvent extends ErrorEvent {
  readonly error: RenderwrightError;
}

/** The events of every element. */
export interface SettingsEventMap extends HTMLElementEventMap {
  error: ProblemEvent;
}

/** The events of a picture element. */
export interface PictureEventMap extends SettingsEventMap {
  progress: ProgressEvent & { readonly detail: { totalProgress: number } };
}

/**
 * Types an element's events: declare its `addEventListener` and `removeEventListener` as `Listen<ItsEventMap>`. The
 * React, Vue and Svelte types and the manifest take them from there.
 */
export interface Listen<Events> {
  <Type extends keyof Events & string>(
    type: Type,
    listener: (event: Events[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  (type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
}
