import { css, html, nothing, type LitElement, type ReactiveController, type TemplateResult } from 'lit';
import { asError, type RenderwrightError } from '../../core/src/index.js';

export const problemStyles = css`
  [part='error'] {
    box-sizing: border-box;
    padding: 0.6em 0.9em;
    border-inline-start: 3px solid #ff7a6b;
    border-radius: 6px;
    background: #2a1618;
    color: #ffe9e5;
    font: 13px/1.45 system-ui, sans-serif;
    text-align: start;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
`;

/** What is wrong with an element now, by topic. Each new problem is shown in place and fired once as `error`. */
export class Problems implements ReactiveController {
  readonly #host: LitElement;
  readonly #byTopic = new Map<string, RenderwrightError[]>();
  #announced: string[] = [];

  constructor(host: LitElement) {
    this.#host = host;
    host.addController(this);
  }

  /** Every problem, each message once. */
  get all(): RenderwrightError[] {
    return [...new Map([...this.#byTopic.values()].flat().map((error) => [error.message, error])).values()];
  }

  has(topic: string): boolean {
    return this.#byTopic.has(topic);
  }

  /** Replaces a topic's problems. With none, the topic is mended. */
  set(topic: string, ...thrown: unknown[]): void {
    const errors = thrown.map((each) => asError(each, 'failed', `<${this.#host.localName}> failed`));
    const words = (list: RenderwrightError[] = []) => list.map(({ message }) => message).join();
    if (words(errors) === words(this.#byTopic.get(topic))) return;
    if (errors.length > 0) this.#byTopic.set(topic, errors);
    else this.#byTopic.delete(topic);
    this.#host.requestUpdate();
  }

  /** Runs `work`, whose failure, or lack of one, replaces a topic's problems. */
  attempt(topic: string, work: () => void): void {
    try {
      work();
      this.set(topic);
    } catch (error) {
      this.set(topic, error);
    }
  }

  render(): TemplateResult | typeof nothing {
    const text = this.all.map(({ message }) => message).join('\n');
    return text ? html`<div part="error" role="alert" dir="ltr">${text}</div>` : nothing;
  }

  hostUpdated(): void {
    const { all } = this;
    const fresh = all.filter(({ message }) => !this.#announced.includes(message));
    this.#announced = all.map(({ message }) => message);
    for (const error of fresh) this.#host.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
  }
}
