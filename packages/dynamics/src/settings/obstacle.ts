import { choiceParser, vectorParser } from '../../../core/src/index.js';
import { SceneNode } from '../../../scene/src/index.js';
import { OBSTACLE_SHAPES, type ObstacleSetup, type SmokeSetup } from '../setup.js';
import { parsePoint, read, sidesParser, type Options } from './table.js';

export const OBSTACLE = {
  shape: [choiceParser(OBSTACLE_SHAPES), 'sphere'],
  position: [parsePoint, undefined],
  size: [sidesParser(3), 0.5],
  rotation: [vectorParser(3, { deg: 1, '°': 1, rad: 180 / Math.PI, turn: 360 }), '0 0 0'],
} as const;

export type ObstacleOptions = Options<typeof OBSTACLE>;

/** With no position it goes in the middle of `smoke`, if any, since on the floor it would smother the emitter. */
export function obstacleSetup(options: ObstacleOptions, smoke: SmokeSetup | undefined): ObstacleSetup {
  const { shape, position, size, rotation } = read(OBSTACLE, options, 'An obstacle');
  const [width, height = shape === 'ring' ? width / 6 : width, depth = width] = size;
  const axes = [...new SceneNode({ rotation }).matrix].filter((_, at) => at < 12 && at % 4 < 3);
  const middle = smoke?.corner.map((part, axis) => part + (smoke.cells[axis] * smoke.cellSize) / 2);
  return { shape, position: position ?? middle ?? [0, height / 2, 0], size: [width, height, depth], axes };
}
