// `import('./draco.vendor.js')` gives a WebAssembly decoder as one plain module, with its binary inside. Any bundler
// can then split it off and serve it with no settings, and nothing in it needs eval or Node.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { root } from './entries.mjs';

const VENDOR_IMPORT = /\.vendor\.js$/;

// Emscripten writes the functions that cross between C++ and JavaScript with `new Function`. These do the same work.
const CALL_INTO_CPP = `function (...values) {
  const destructors = [];
  const wired = values.map((value, place) => argTypes[place + 2].toWireType(destructors, value));
  if (isClassMethodFunc) wired.unshift(argTypes[1].toWireType(destructors, this));
  const result = cppInvokerFunc(cppTargetFunc, ...wired);
  runDestructors(destructors);
  return returns ? argTypes[0].fromWireType(result) : undefined;
}`;
const CALL_OUT_OF_CPP = `(receiver, callee, destructors, pointer) => {
  const values = types.map((type) => type.readValueFromPointer((pointer += type.argPackAdvance) - type.argPackAdvance));
  const result = kind === 1 ? new callee(...values) : callee.apply(receiver, values);
  return retType.isVoid ? undefined : emval_returnValue(retType, destructors, result);
}`;

const DECODERS = {
  'draco.vendor.js': {
    credit: 'Draco, by the Draco Authors, under the Apache License 2.0. Changed to leave out Node.',
    script: 'draco3dgltf/draco_decoder_gltf_nodejs.js',
    binary: 'draco3dgltf/draco_decoder_gltf.wasm',
    factory: 'DracoDecoderModule',
    edits: { 'require("node:fs")': 'null' },
  },
  'basis.vendor.js': {
    credit: 'Basis Universal, by Binomial LLC, under the Apache License 2.0. Changed to leave out Node and eval.',
    script: 'three/examples/jsm/libs/basis/basis_transcoder.js',
    binary: 'three/examples/jsm/libs/basis/basis_transcoder.wasm',
    factory: 'BASIS',
    edits: {
      'require("fs")': 'null',
      'require("path")': 'null',
      'newFunc(Function,args)(...closureArgs)': CALL_INTO_CPP,
      'newFunc(Function,params)(...args)': CALL_OUT_OF_CPP,
    },
  },
};

/** Who made each decoder, for the list of licences. */
export const decoderCredits = Object.values(DECODERS).map(({ credit }) => credit);

function moduleOf(path) {
  const { credit, script, binary, factory, edits } = DECODERS[basename(path)];
  const read = (file, encoding) => readFileSync(join(root, 'node_modules', file), encoding);
  let code = read(script, 'utf8');
  for (const [before, after] of Object.entries(edits)) {
    if (!code.includes(before)) throw new Error(`${script} no longer holds ${before}. Mend scripts/decoders.mjs.`);
    code = code.replace(before, () => after);
  }
  return [
    `/*! ${credit} */`,
    "const __dirname = '', __filename = '', exports = undefined, define = undefined;",
    code,
    `export { ${factory} as create };`,
    `export const wasm = '${read(binary, 'base64')}';`,
  ].join('\n');
}

export const decodersForRollup = {
  name: 'decoders',
  resolveId: (id, importer) => (VENDOR_IMPORT.test(id) ? resolve(dirname(importer), id) : null),
  load: (id) => (VENDOR_IMPORT.test(id) ? moduleOf(id) : null),
};

export const decodersForEsbuild = {
  name: 'decoders',
  setup({ onResolve, onLoad }) {
    const namespace = 'decoder';
    onResolve({ filter: VENDOR_IMPORT }, ({ path }) => ({ path, namespace }));
    onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: moduleOf(path) }));
  },
};
