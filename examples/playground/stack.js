import { controlsFor } from './controls.js';
import { createLayer, isLight, KINDS } from './layers.js';
import { button, make } from './make.js';

/** The list of layers, with the buttons that add to it. */
export class Stack {
  #layers = [];
  #hasModel = true;
  #list;
  #adders;
  #changed;
  #stage;

  constructor({ list, shelf, stage, changed }) {
    this.#stage = stage;
    this.#list = list;
    this.#changed = changed;
    this.#adders = new Map(KINDS.map((kind) => [kind, button(kind.title, () => this.add(kind.name))]));
    for (const [{ name }, adder] of this.#adders) shelf.append(Object.assign(adder, { name }));
  }

  /** The layers that draw, in order. */
  get active() {
    return this.#layers.filter(({ kind, on }) => on && this.#suits(kind));
  }

  set hasModel(value) {
    this.#hasModel = value;
    this.#update();
  }

  add(name) {
    const layer = createLayer(
      KINDS.find((kind) => kind.name === name),
      this.#stage.clientWidth,
    );
    layer.card = this.#cardOf(layer);
    this.#layers.splice(isLight(layer.kind) ? 0 : this.#layers.length, 0, layer);
    this.#update();
  }

  #suits(kind) {
    return this.#hasModel || !isLight(kind);
  }

  #cardOf(layer) {
    const { title } = layer.kind;
    const tool = (name, sign, verb, act) => {
      const onclick = ({ target }) => {
        act(this.#layers.indexOf(layer));
        this.#update();
        // A card loses the focus as it moves, and a button as it is disabled or removed.
        for (const next of [this.#adders.get(layer.kind), check, target]) next.focus({ preventScroll: true });
      };
      return button(sign, onclick, { name, title: verb, ariaLabel: `${verb}: ${title}` });
    };
    const move = (by) => (at) => this.#layers.splice(at + by, 0, ...this.#layers.splice(at, 1));
    const check = make('input', { type: 'checkbox', checked: true });
    check.onchange = () => {
      layer.on = check.checked;
      this.#changed();
    };
    const head = make(
      'div',
      { className: 'head' },
      make('label', {}, check, title),
      tool('up', '↑', 'Move up', move(-1)),
      tool('down', '↓', 'Move down', move(1)),
      tool('remove', '×', 'Remove', (at) => this.#layers.splice(at, 1)),
    );
    return make('li', {}, head, controlsFor(layer.kind, layer.element));
  }

  #update() {
    const isMovable = (layer) => layer && !isLight(layer.kind);
    this.#layers.forEach((layer, at, all) => {
      const [up, down] = layer.card.querySelectorAll('button');
      up.disabled = ![layer, all[at - 1]].every(isMovable);
      down.disabled = ![layer, all[at + 1]].every(isMovable);
      layer.card.classList.toggle('idle', !this.#suits(layer.kind));
    });
    for (const [kind, adder] of this.#adders) {
      adder.disabled = !this.#suits(kind) || (kind.once && this.#layers.some((layer) => layer.kind === kind));
    }
    this.#list.replaceChildren(...this.#layers.map(({ card }) => card));
    this.#changed();
  }
}
