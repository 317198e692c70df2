import { messageOf } from '../../../core/src/index.js';
import { damaged, Refusal, unsupported } from './refusals.js';
import type { Gltf } from './schema.js';

export type Bytes = Uint8Array<ArrayBuffer>;

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const BINARY_CHUNK = 0x004e4942;

const CONVERT = 'Export it as glTF 2.0 (.glb)';

/** What people get in place of a model, known by how it starts. */
const IMPOSTORS: [start: RegExp, fault: string][] = [
  [/^$/, 'it is empty. Check that it was saved or uploaded whole'],
  [/^<\?xml[^]*<COLLADA/, `it is a COLLADA file. ${CONVERT}`],
  [/^</, 'the server sent an HTML page in place of a model, as many do for a missing file. Check the address'],
  [/^version https:\/\/git-lfs/, 'it is a Git LFS pointer, not the model itself. Run "git lfs pull"'],
  [/^PK/, 'it is a ZIP or USDZ archive. Unpack it, and use the .glb or .gltf inside'],
  [/^(Kaydara FBX|; FBX)/, `it is an FBX file. ${CONVERT}`],
  [/^BLENDER/, `it is a Blender file. ${CONVERT}`],
  [/^(mtllib|v|o) /m, `it is an OBJ file. ${CONVERT}`],
  [/^[^{]/, `it is not a glTF model. ${CONVERT}`],
];

/** Extensions that a file may require. Those for materials never block it: cel shading does without the rest. */
const UNDERSTOOD = new RegExp(
  '^(KHR|EXT)_(materials_\\w+|texture_(transform|basisu|webp|avif)|mesh_(quantization|gpu_instancing)|' +
    '(meshopt|draco_mesh)_compression|lights_\\w+|node_visibility|xmp\\w*)$|^[A-Z\\d]+_materials_',
);

/** A byte order mark says which encoding it is. Windows tools write them, and UTF-16 too. */
function decodeText(bytes: Bytes): string {
  return new TextDecoder({ 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]]).decode(bytes);
}

function parseJson(bytes: Bytes): Gltf {
  try {
    // Some exporters pad with zeros, where the specification asks for spaces.
    const text = decodeText(bytes).replace(/\0{1,3}$/, '');
    // Others write null for what they leave out. A reviver is slow, so only their files get one.
    return JSON.parse(text, /":\s*null/.test(text) ? (_, value: unknown) => value ?? undefined : undefined) as Gltf;
  } catch (thrown) {
    throw damaged(`its JSON is cut off or damaged (${messageOf(thrown).slice(0, -1)})`);
  }
}

function splitBinary(bytes: Bytes): { json: Gltf; binary?: Bytes } {
  const cutOff = (whole: string) =>
    new Refusal('invalid-model', `it is cut off after ${bytes.length}${whole} bytes. Upload or download it again.`);
  if (bytes.length < HEADER_BYTES + CHUNK_HEADER_BYTES) throw cutOff('');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const word = (at: number) => view.getUint32(at, true);
  if (word(4) !== 2) throw unsupported(`it is glTF ${word(4)}. ${CONVERT}.`);
  const length = word(8);
  if (length > bytes.length) throw cutOff(` of its ${length}`);

  const chunks: [type: number, data: Bytes][] = [];
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && chunks.length < 2;) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + word(at);
    if (end > bytes.length) throw cutOff(` of its ${end}`);
    chunks.push([word(at + 4), bytes.subarray(start, end)]);
    at = end;
  }
  if (chunks.length === 0) throw damaged('its header gives a wrong length');
  return { json: parseJson(chunks[0][1]), binary: chunks[1]?.[0] === BINARY_CHUNK ? chunks[1][1] : undefined };
}

function checkSupport({ asset, extensionsRequired = [] }: Gltf): void {
  if (!asset?.version) throw new Refusal('invalid-model', 'it is JSON, but not a glTF model. Check the address.');
  const needed = String(asset.minVersion ?? parseInt(asset.version));
  if (Number(needed) !== 2) throw unsupported(`it needs glTF ${needed}. ${CONVERT}.`);
  const unknown = extensionsRequired.filter((name) => !UNDERSTOOD.test(name));
  if (unknown.length > 0)
    throw unsupported(`it requires ${unknown.join(' and ')}, which cannot be read. Export it without that.`);
}

/** Splits a .glb or .gltf into its JSON and its binary chunk. What it is goes by its bytes, never by its name. */
export function openContainer(bytes: Bytes): { json: Gltf; binary?: Bytes } {
  const start = decodeText(bytes.subarray(0, 512)).trimStart();
  const isBinary = start.startsWith('glTF');
  const impostor = !isBinary && IMPOSTORS.find(([pattern]) => pattern.test(start));
  if (impostor) throw new Refusal('invalid-model', `${impostor[1]}.`);
  const container = isBinary ? splitBinary(bytes) : { json: parseJson(bytes) };
  checkSupport(container.json);
  return container;
}
