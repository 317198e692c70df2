// What the generated React, Vue and Svelte types are made of.
import type { Listen } from './events.js';

/** A number as it is typed in markup, with any unit: `2`, `-30deg`, `8M`. */
type NumberText = `${number}` | `${'' | '-' | '.'}${number}${string}`;

/** What markup may give for a property of this type: the value itself, or its text. Nothing means the default. */
export type Written<Value> =
  | Value
  | (number extends Value ? NumberText : never)
  | (boolean extends Value ? '' | 'true' | 'false' : never)
  | (Value extends readonly number[] ? string : never)
  | null
  | undefined;

type EventsOf<Target extends HTMLElement> = Target['addEventListener'] extends Listen<infer Events> ? Events : never;

/** A listener for one of an element's events. */
export type Handler<Target extends HTMLElement, Type extends string> =
  | ((
      event: (Type extends keyof EventsOf<Target> ? EventsOf<Target>[Type] : Event) & { currentTarget: Target },
    ) => unknown)
  | undefined;
