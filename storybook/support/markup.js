import { noChange } from 'lit';
import { directive, Directive } from 'lit/directive.js';
import { guard } from 'lit/directives/guard.js';
import { writeAttribute } from '../../examples/playground/params.js';

/** `<rw-pool ${attributes(args)}>` writes a story's args on an element. One that has its default is left out. */
export const attributes = directive(
  class extends Directive {
    #written = {};

    update({ element }, [args, defaults]) {
      for (const name in { ...this.#written, ...args }) {
        const isDefault = args[name] === (defaults?.[name] ?? defaultOf(element, name));
        writeAttribute(element, name, isDefault ? undefined : args[name]);
      }
      this.#written = args;
      return noChange;
    }
  },
);

const defaultOf = ({ constructor }, name) =>
  [...(constructor.elementProperties?.values() ?? [])].find(({ attribute }) => attribute === name)?.fallback;

/** A script that runs once when its story is shown, and is a part of the HTML to copy. */
export const script = (code) =>
  guard([], () => Object.assign(document.createElement('script'), { type: 'module', textContent: `${code}\n` }));
