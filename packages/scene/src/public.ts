// What `renderwright/scene` gives. The manual names all of it.
export { Clip, type Track } from './animation/clip.js';
export { Bounds, identity, type Matrix } from './bounds.js';
export type { ChangeLog } from './data/change-log.js';
export { Geometry, type GeometryArray, type GeometryOptions, type Mode, type MorphTarget } from './data/geometry.js';
export { Instances, type InstancesOptions } from './data/instances.js';
export { Material, type AlphaMode, type MaterialOptions } from './data/material.js';
export { Skin } from './data/skin.js';
export {
  Texture,
  type Filter,
  type TextureBytes,
  type TextureImage,
  type TextureOptions,
  type Wrap,
} from './data/texture.js';
export { posedPositions } from './deform.js';
export { POOL_FALLOFF_GLSL, poolFalloff } from './falloff.js';
export { loadModel } from './gltf/load-model.js';
export type { LoadOptions } from './gltf/resources.js';
export type { Fog, Look, Sky } from './look.js';
export { Camera, type CameraOptions } from './nodes/camera.js';
export { KeyLight, Pool, type KeyLightOptions, type PoolOptions } from './nodes/lights.js';
export { Mesh, type Level, type MeshOptions } from './nodes/mesh.js';
export { Model, type ModelOptions } from './nodes/model.js';
export { SceneNode, type NodeOptions } from './nodes/node.js';
export { Scene, type SceneContents } from './nodes/scene.js';
export { Volume, type VolumeOptions } from './nodes/volume.js';
export { box, cone, cylinder, plane, sphere, torus } from './shapes.js';
export { viewScene, type PoolLight, type SceneView, type ViewOptions } from './view.js';
export { VOLUME_GLOW_GLSL, volumeGlow } from './volumes/glow.js';
export { createTexture3D, toVolumeTexture, VolumeTexture } from './volumes/texture.js';
export type { Vector, Watched } from './watched.js';
