import { LitElement, type CSSResult } from 'lit';
import { kebabCase, type Parser } from '../../core/src/index.js';
import type { Listen, SettingsEventMap } from './events.js';
import { Problems } from './problems.js';

interface Setting {
  key: string;
  attribute: string;
  parse: Parser<unknown>;
  fallback: unknown;
}

/** A style sheet that the element's shadow root can adopt, unless its document has no window. */
export function sheetFor({ ownerDocument: { defaultView } }: Element, css: string): CSSStyleSheet | undefined {
  const sheet = defaultView ? new defaultView.CSSStyleSheet() : undefined;
  sheet?.replaceSync(css);
  return sheet;
}

/**
 * The base of every element: settings that are checked at the door, and problems that are told in words.
 *
 * @fires error - Something is wrong. Its `error` names the cause.
 */
export class SettingsElement extends LitElement {
  declare addEventListener: Listen<SettingsEventMap>;
  declare removeEventListener: Listen<SettingsEventMap>;

  protected readonly problems = new Problems(this);
  readonly #values = new Map<string, unknown>();

  constructor() {
    super();
    this.addController({ hostUpdate: () => this.hasUpdated || this.#takeEarlyProperties() });
  }

  /** What is wrong now, if anything. */
  get error(): Error | null {
    return this.problems.all[0] ?? null;
  }

  /** @internal Vue clears a property by setting it to 0 or '' and removing its attribute, which was never there. */
  override removeAttribute(name: string): void {
    if (this.hasAttribute(name)) super.removeAttribute(name);
    else this.attributeChangedCallback(kebabCase(name), null, null);
  }

  /** @internal A style sheet belongs to one document, so an element that moves to another, as into an iframe, loses its own. */
  adoptedCallback(): void {
    const styles = (this.constructor as typeof LitElement).elementStyles as CSSResult[];
    if (this.shadowRoot)
      this.shadowRoot.adoptedStyleSheets = styles.flatMap(({ cssText }) => sheetFor(this, cssText) ?? []);
    this.requestUpdate();
  }

  /** Runs at once when a setting changes, where Lit's own update comes later. */
  protected settingChanged?(key: string): void;

  /** @internal */
  readSetting({ key, fallback }: Setting): unknown {
    return this.#values.get(key) ?? fallback;
  }

  /** @internal */
  writeSetting(setting: Setting, given: unknown): void {
    const { key, attribute, parse } = setting;
    const before = this.readSetting(setting);
    try {
      const parsed = given == null ? undefined : parse(given, `<${this.localName}> ${attribute}`);
      this.#values.set(key, parsed instanceof Object ? given : parsed);
      this.problems.set(attribute);
    } catch (error) {
      this.#values.delete(key);
      this.problems.set(attribute, error);
    }
    if (Object.is(before, this.readSetting(setting))) return;
    this.requestUpdate(key, before);
    this.settingChanged?.(key);
  }

  /** What was set before the element was defined hides its accessor. Lit sees to that only for settings. */
  #takeEarlyProperties(): void {
    for (const [key, value] of Object.entries(this) as [string, unknown][]) {
      if (!(key in (Object.getPrototypeOf(this) as object))) continue;
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
  }
}

/**
 * Declares a property with its attribute: `@setting(parseSeconds, 5) delay!: number`. Give the default here, and no
 * initializer. A wrong value becomes a problem of the element, and the default stands in. The property holds what
 * `parse` returns if that is a number, string or boolean, and otherwise the value as given, which is then safe to parse.
 */
export function setting(parse: Parser<unknown>, fallback?: unknown, attributeName?: string) {
  return (prototype: SettingsElement, key: string): void => {
    const declared = { key, attribute: attributeName ?? kebabCase(key), parse, fallback };
    Object.defineProperty(prototype, key, {
      configurable: true,
      get(this: SettingsElement) {
        return this.readSetting(declared);
      },
      set(this: SettingsElement, value: unknown) {
        this.writeSetting(declared, value);
      },
    });
    // The manifest reads the default from Lit's list of properties.
    const options = { attribute: declared.attribute, noAccessor: true, fallback };
    (prototype.constructor as typeof LitElement).createProperty(key, options);
  };
}
