// The parts of glTF 2.0's JSON that the loader reads. Numbers named after a list are indices into it.

export interface Gltf {
  asset?: { version?: string; minVersion?: string };
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { name?: string; nodes?: number[] }[];
  nodes?: NodeJson[];
  meshes?: MeshJson[];
  skins?: { joints: number[]; inverseBindMatrices?: number }[];
  cameras?: CameraJson[];
  animations?: AnimationJson[];
  materials?: MaterialJson[];
  textures?: TextureJson[];
  samplers?: { magFilter?: number; minFilter?: number; wrapS?: number; wrapT?: number }[];
  images?: { name?: string; uri?: string; bufferView?: number; mimeType?: string }[];
  accessors?: AccessorJson[];
  bufferViews?: BufferViewJson[];
  buffers?: { uri?: string; byteLength: number }[];
  extensions?: {
    KHR_lights_punctual?: { lights: LightJson[] };
    KHR_materials_variants?: { variants: { name: string }[] };
  };
}

export type Attributes = Record<string, number | undefined>;

export interface NodeJson {
  name?: string;
  children?: number[];
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  mesh?: number;
  skin?: number;
  camera?: number;
  weights?: number[];
  extensions?: {
    KHR_lights_punctual?: { light: number };
    KHR_node_visibility?: { visible?: boolean };
    EXT_mesh_gpu_instancing?: { attributes: Attributes };
  };
}

export interface MeshJson {
  name?: string;
  primitives: PrimitiveJson[];
  weights?: number[];
  extras?: { targetNames?: string[] };
}

export interface DracoJson {
  bufferView: number;
  attributes: Record<string, number>;
}

export interface PrimitiveJson {
  attributes: Attributes;
  indices?: number;
  material?: number;
  mode?: number;
  targets?: Attributes[];
  extensions?: {
    KHR_draco_mesh_compression?: DracoJson;
    KHR_materials_variants?: { mappings: { material: number; variants: number[] }[] };
  };
}

export interface CameraJson {
  name?: string;
  perspective?: { yfov: number; aspectRatio?: number; znear: number; zfar?: number };
  orthographic?: { xmag: number; ymag: number; znear: number; zfar: number };
}

export interface LightJson {
  name?: string;
  type: 'directional' | 'point' | 'spot';
  color?: number[];
  intensity?: number;
  range?: number;
  spot?: { innerConeAngle?: number; outerConeAngle?: number };
  extras?: { attenuation?: number };
}

export interface AnimationJson {
  name?: string;
  channels: { sampler: number; target: { node?: number; path: string } }[];
  samplers: { input: number; output: number; interpolation?: string }[];
}

export interface TextureInfo {
  index: number;
  texCoord?: number;
  scale?: number;
  strength?: number;
  extensions?: {
    KHR_texture_transform?: { offset?: number[]; rotation?: number; scale?: number[]; texCoord?: number };
  };
}

export interface MaterialJson {
  name?: string;
  pbrMetallicRoughness?: {
    baseColorFactor?: number[];
    baseColorTexture?: TextureInfo;
    metallicFactor?: number;
    roughnessFactor?: number;
    metallicRoughnessTexture?: TextureInfo;
  };
  normalTexture?: TextureInfo;
  occlusionTexture?: TextureInfo;
  emissiveTexture?: TextureInfo;
  emissiveFactor?: number[];
  alphaMode?: string;
  alphaCutoff?: number;
  doubleSided?: boolean;
  extensions?: {
    KHR_materials_unlit?: object;
    KHR_materials_emissive_strength?: { emissiveStrength?: number };
    KHR_materials_transmission?: { transmissionFactor?: number; transmissionTexture?: TextureInfo };
    KHR_materials_volume?: { thicknessFactor?: number; attenuationColor?: number[]; attenuationDistance?: number };
    KHR_materials_ior?: { ior?: number };
    KHR_materials_clearcoat?: {
      clearcoatFactor?: number;
      clearcoatRoughnessFactor?: number;
      clearcoatTexture?: TextureInfo;
      clearcoatRoughnessTexture?: TextureInfo;
    };
    KHR_materials_pbrSpecularGlossiness?: {
      diffuseFactor?: number[];
      diffuseTexture?: TextureInfo;
      glossinessFactor?: number;
    };
  };
}

export interface TextureJson {
  sampler?: number;
  source?: number;
  extensions?: Record<string, { source?: number } | undefined>;
}

export interface ViewSlice {
  bufferView: number;
  byteOffset?: number;
}

export interface AccessorJson extends Partial<ViewSlice> {
  componentType: number;
  normalized?: boolean;
  count: number;
  type: string;
  sparse?: { count: number; indices: ViewSlice & { componentType: number }; values: ViewSlice };
}

export interface BufferRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride?: number;
}

export interface MeshoptJson extends BufferRange {
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export interface BufferViewJson extends BufferRange {
  extensions?: { EXT_meshopt_compression?: MeshoptJson; KHR_meshopt_compression?: MeshoptJson };
}
