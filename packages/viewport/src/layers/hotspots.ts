import { vec3, vec4 } from 'gl-matrix';
import { html, type LitElement } from 'lit';
import { invalidValue } from '../../../core/src/index.js';
import { identity, type SceneView } from '../../../scene/src/index.js';
import { parsePoint } from '../camera/values.js';

/** Where a hotspot is, from its `data-` attributes: in the space of `data-node`, or else of the scene. */
function anchorOf({ dataset, slot }: HTMLElement, { scene }: SceneView) {
  const read = (name: string) =>
    parsePoint(dataset[name] ?? '', `The data-${name} of "${slot}"`).map((part) => part ?? 0);
  if (dataset.surface && !dataset.position) {
    throw invalidValue(`The data-position of "${slot}"`, undefined, 'given, since data-surface is not read');
  }
  const node = dataset.node ? scene.find(dataset.node) : undefined;
  if (dataset.node && !node) throw invalidValue(`The data-node of "${slot}"`, dataset.node, 'the name of a node');
  const toWorld = (vector: number[]) => vec4.transformMat4(vector, vector, node?.worldMatrix ?? identity()) as number[];
  return { position: toWorld([...read('position'), 1]), normal: toWorld([...read('normal'), 0]) };
}

/** Keeps the children whose slot starts with "hotspot" over their points of the scene. */
export class Hotspots {
  readonly #host: LitElement;
  #shown: SceneView | undefined;
  readonly #report: (errors: unknown[]) => void;

  constructor(host: LitElement, report: (errors: unknown[]) => void) {
    this.#host = host;
    this.#report = report;
    const attributeFilter = ['slot', 'data-position', 'data-normal', 'data-node'];
    new MutationObserver(() => host.requestUpdate()).observe(host, { childList: true, subtree: true, attributeFilter });
    host.addController({ hostUpdated: () => this.follow(this.#shown) });
  }

  get #children(): HTMLElement[] {
    return [...this.#host.querySelectorAll<HTMLElement>(':scope > [slot^="hotspot"]')];
  }

  render(): unknown {
    const names = new Set(this.#children.map(({ slot }) => slot));
    const slots = [...names].map((name) => html`<slot class="hotspot" name=${name} hidden></slot>`);
    return html`<div class="hotspots">${slots}</div>`;
  }

  /** Moves them to where the screen now shows their points. Without a view, they are hidden. */
  follow(view: SceneView | undefined): void {
    this.#shown = view;
    const errors: unknown[] = [];
    for (const slot of this.#host.shadowRoot?.querySelectorAll<HTMLSlotElement>('.hotspot') ?? []) {
      const [child] = slot.assignedElements() as HTMLElement[];
      try {
        slot.hidden = !(view && child && this.#place(slot, child, view));
      } catch (error) {
        slot.hidden = true;
        errors.push(error);
      }
    }
    this.#report(errors);
  }

  #place(slot: HTMLSlotElement, child: HTMLElement, view: SceneView): boolean {
    const { position, normal } = anchorOf(child, view);
    const seen = vec4.transformMat4([0, 0, 0, 0], position, view.viewMatrix);
    const [x, y, , w] = vec4.transformMat4(seen, seen, view.projection) as number[];
    const inFront = w > 0;
    const faces = vec3.dot(normal, vec3.subtract(position, view.camera.worldPosition, position)) >= 0;
    Object.assign(slot.style, { left: `${50 + (50 * x) / w}%`, top: `${50 - (50 * y) / w}%` });
    slot.classList.toggle('behind', !faces);
    const flag = child.dataset.visibilityAttribute;
    if (flag) child.toggleAttribute(`data-${flag}`, inFront && faces);
    return inFront;
  }
}
