import type { Target, TargetFormat } from '../../../core/src/index.js';

/**
 * What has been gathered for each pixel, in four targets:
 * - light: linear and premultiplied.
 * - albedo: what the light is divided by for filtering, and the alpha that needs none.
 * - shape: the normal in the view, and a nearness from 0 to 1.
 * - tally: the mean square of the signal, the count of samples, the depth, and how soon history goes stale.
 *
 * A depth of 0 is the backdrop. One below 0 is that of the unseen floor, which later passes see through.
 */
export type Film = readonly Target[];

const FORMATS: readonly TargetFormat[] = ['rgba32f', 'rgba16f', 'rgba16f', 'rgba32f'];

export const makeFilm = <Made extends Target>(make: (format: TargetFormat) => Made): Made[] => FORMATS.map(make);

export const texturesOf = ([light, albedo, shape, tally]: Film): Record<string, WebGLTexture | null> => ({
  lights: light.texture,
  albedos: albedo.texture,
  shapes: shape.texture,
  tallies: tally.texture,
});

/** The signal is the light without the surfaces' own colours, so filtering it leaves textures and outlines sharp. */
export const FILM_GLSL = `
uniform sampler2D lights, albedos, shapes, tallies;
#define HERE ivec2(gl_FragCoord.xy)
vec4 signalOf(vec4 light, vec4 albedo) { return vec4(light.rgb / (albedo.rgb + .02), light.a - albedo.a); }
vec4 lightOf(vec4 signal, vec4 albedo) { return vec4(signal.rgb * (albedo.rgb + .02), signal.a + albedo.a); }
bool isInside(ivec2 pixel, sampler2D picture) { return pixel == clamp(pixel, ivec2(0), textureSize(picture, 0) - 1); }
`;
