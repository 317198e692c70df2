// In the page: what the manual's snippets take for granted, and what is checked after each.

const add = (html) => {
  document.body.insertAdjacentHTML('beforeend', html);
  return document.body.lastElementChild;
};

/** A fragment of script may use any export, and the names below, without saying where they come from. */
export async function setScene() {
  const entries = ['', '/video', '/core', '/dynamics', '/pathtrace'];
  for (const entry of entries) Object.assign(window, await import(`renderwright${entry}`));
  const { Camera, canvasSource, cone, Geometry, loadModel } = window;

  const viewport = add(`<rw-viewport id="stage" src="fox.glb" style="width: 160px; height: 90px">
    <rw-pool></rw-pool><rw-pass name="overlay"></rw-pass></rw-viewport>`);
  await viewport.ready();
  viewport.scene.add(...['wide', 'close'].map((name) => new Camera({ name, position: [0, 1, 5] })));
  const canvas = add('<canvas width="160" height="90"></canvas>');
  const drawSketch = (time) => canvas.getContext('2d').fillRect(time * 10, 0, 10, 10);
  const video = Object.assign(add('<video muted></video>'), {
    src: URL.createObjectURL(await (await fetch('clip.mp4')).blob()),
  });

  Object.assign(window, {
    viewport,
    lamp: viewport.querySelector('rw-pool'),
    pass: viewport.querySelector('rw-pass'),
    keeper: await loadModel('keeper.glb'),
    element: add('<rw-ascii-canvas cols="20" rows="5"></rw-ascii-canvas>'),
    button: add('<button></button>'),
    canvas,
    drawSketch,
    source: canvasSource(canvas, drawSketch),
    video,
    freshToken: async () => 'Bearer token',
    time: 0.5,
    // Three vertices, or three instances.
    ...Object.fromEntries(
      ['positions', 'normals', 'colors', 'scales'].map((name) => [name, [1, 0, 0, 0, 1, 0, 0, 0, 1]]),
    ),
    uvs: [0, 0, 1, 0, 0, 1],
    indices: [0, 1, 2],
    rotations: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
    tree: cone(),
    trail: new Geometry({ positions: new Float32Array(27) }),
    newPoints: new Float32Array(9),
    first: 3,
  });
}

const isGlobal = (name) => /^(class|data-.*|aria-.*)$/.test(name) || name in HTMLElement.prototype;

/** Draws every picture, and asks every recorder whether it could start. Gives what is wrong. */
export async function faults() {
  const elements = [...document.querySelectorAll('*')].filter(({ localName }) => localName.startsWith('rw-'));
  const found = [];
  for (const element of elements) {
    const { localName, constructor } = element;
    if (!element.matches(':defined')) return [`<${localName}> is not defined`];
    // A pass checks its own parameters.
    const names = localName === 'rw-pass' ? [] : element.getAttributeNames();
    const unknown = names.filter((name) => !isGlobal(name) && !constructor.observedAttributes.includes(name));
    found.push(...unknown.map((name) => `<${localName}> has no attribute "${name}"`));

    for (const pass of element.querySelectorAll('[name="pathtrace"]')) pass.params.samples = 1;
    await element.snapshot?.({ height: 36 });
    const { ok = true, reason } = (await element.check?.()) ?? {};
    if (!ok) found.push(reason);
  }
  return [...found, ...elements.flatMap(({ error }) => error?.message ?? [])];
}
