const KINDS = [
  'Buffer',
  'Framebuffer',
  'Program',
  'Query',
  'Renderbuffer',
  'Sampler',
  'Shader',
  'Texture',
  'VertexArray',
];
const gl = WebGL2RenderingContext.prototype;

/** Runs `work`, and gives the arguments of each call that it caused to one of WebGL's methods. */
export async function callsTo(method, work) {
  const original = gl[method];
  const calls = [];
  gl[method] = function (...args) {
    calls.push(args);
    return original.apply(this, args);
  };
  try {
    await work();
  } finally {
    gl[method] = original;
  }
  return calls;
}

/** From now on, keeps the GL objects that are alive, each with its kind, and the contexts that made them. */
export function trackGlObjects() {
  const alive = new Map();
  const contexts = new Set();
  for (const [create, remove] of [
    ...KINDS.map((kind) => [`create${kind}`, `delete${kind}`]),
    ['fenceSync', 'deleteSync'],
  ]) {
    const [made, removed] = [gl[create], gl[remove]];
    gl[create] = function (...args) {
      const object = made.apply(this, args);
      contexts.add(this);
      if (object) alive.set(object, create);
      return object;
    };
    gl[remove] = function (object) {
      alive.delete(object);
      removed.call(this, object);
    };
  }
  return { alive, contexts };
}
