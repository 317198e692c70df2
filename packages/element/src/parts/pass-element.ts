import { kebabCase, parseBoolean, parseText, resolveParams, type AnyPass } from '../../../core/src/index.js';
import { setting } from '../settings-element.js';
import { PartElement, type PictureParts } from './part-element.js';

type Values = Record<string, unknown>;

/** Attributes that HTML or a framework puts on any element. */
const isForeign = (name: string) =>
  /^(name|disabled|class|tabindex)$|^(data|aria|ng|hx|v|x)-|^_|[^\w-]/.test(name) || name in HTMLElement.prototype;

/**
 * One pass over the picture element around it. Its other attributes are the pass's parameters.
 *
 * @tag rw-pass
 */
export class PassElement extends PartElement {
  /** A built-in pass, or one from `definePass()`, which may come later. */
  @setting(parseText, '') name!: string;
  /** Leaves the pass out. */
  @setting(parseBoolean, false) disabled!: boolean;

  static override properties = { params: { attribute: false, noAccessor: true } };

  #pass: AnyPass | undefined;
  #assigned: Values = {};
  readonly #params = new Proxy<Values>(
    {},
    {
      get: (_, key: string) => this.#current()[key],
      has: (_, key) => key in this.#current(),
      ownKeys: () => Object.keys(this.#current()),
      getOwnPropertyDescriptor: (_, key) => Object.getOwnPropertyDescriptor(this.#current(), key),
      set: (_, key, value) => this.#assign({ ...this.#assigned, [key]: value as unknown }),
      deleteProperty: (_, key) => this.#assign({ ...this.#assigned, [key]: undefined }),
    },
  );

  /** The parameters' values. Change one, or assign an object: what is set here wins over the attributes. */
  get params(): Values {
    return this.#params;
  }

  set params(values: Values | null | undefined) {
    this.#assign({ ...values });
  }

  contribute({ passes }: PictureParts): void {
    if (this.disabled) return;
    passes.push({
      pass: this.name,
      params: (pass) => {
        this.#pass = pass;
        return { ...this.#fromAttributes(pass), ...this.#assigned };
      },
    });
  }

  #fromAttributes(pass: AnyPass): Values {
    const declared = Object.keys((pass.params ?? {}) as object).map(kebabCase);
    const own = [...this.attributes].filter(({ name }) => declared.includes(name) || !isForeign(name));
    return Object.fromEntries(own.map(({ name, value }) => [name, value]));
  }

  #current(): Values {
    const pass = this.#pass;
    // Wrong values are reported by the picture.
    return { ...(pass && resolveParams(pass, this.#fromAttributes(pass), () => {})), ...this.#assigned };
  }

  #assign(values: Values): true {
    this.#assigned = Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
    this.requestUpdate();
    return true;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-pass': PassElement;
  }
}
