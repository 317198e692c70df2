import { choiceParser, vectorParser } from '../../../core/src/index.js';
import { SceneNode } from '../../../scene/src/index.js';
import { OBSTACLE_SHAPES, type ObstacleSetup } from '../setup.js';
import { parsePoint, read, sidesParser, type Options } from './table.js';

export const OBSTACLE = {
  shape: [choiceParser(OBSTACLE_SHAPES), 'sphere'],
  position: [parsePoint, undefined],
  size: [sidesParser(3), 0.5],
  rotation: [vectorParser(3, { deg: 1, '°': 1, rad: 180 / Math.PI, turn: 360 }), '0 0 0'],
} as const;

export type ObstacleOptions = Options<typeof OBSTACLE>;

export function obstacleSetup(options: ObstacleOptions): ObstacleSetup {
  const { shape, position, size, rotation } = read(OBSTACLE, options, 'An obstacle');
  const [width, height = shape === 'ring' ? width / 6 : width, depth = width] = size;
  const axes = [...new SceneNode({ rotation }).matrix].filter((_, at) => at < 12 && at % 4 < 3);
  return { shape, position: position ?? [0, height / 2, 0], size: [width, height, depth], axes };
}
