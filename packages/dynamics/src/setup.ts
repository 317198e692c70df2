/** What a simulation depends on, checked and with every default filled in. Lengths are the scene's, and times seconds. */
export interface Setup {
  readonly smokes: readonly SmokeSetup[];
  readonly cloths: readonly ClothSetup[];
  readonly obstacles: readonly ObstacleSetup[];
}

export type Point = readonly number[];

export const STEPS_A_SECOND = 30;
export const STEP_SECONDS = 1 / STEPS_A_SECOND;

export interface SmokeSetup {
  /** The lowest corner of the grid. */
  readonly corner: Point;
  readonly cells: Point;
  readonly cellSize: number;
  readonly emitters: readonly EmitterSetup[];
  readonly wind: Point;
  /** The acceleration of air at temperature 1. */
  readonly lift: number;
  readonly vorticity: number;
  readonly cooling: number;
  readonly dissipation: number;
  readonly fire: boolean;
  readonly seed: number;
}

export interface EmitterSetup {
  readonly position: Point;
  readonly radius: number;
  readonly density: number;
  readonly temperature: number;
  readonly velocity: Point;
}

export const CLOTH_SHAPES = ['canopy', 'flag', 'ring', 'sheet'] as const;

export interface ClothSetup {
  readonly shape: (typeof CLOTH_SHAPES)[number];
  /** The point of the floor beneath it. */
  readonly position: Point;
  readonly height: number;
  readonly width: number;
  readonly length: number;
  readonly columns: number;
  readonly rows: number;
  readonly slack: number;
  readonly stiffness: number;
  readonly weight: number;
  readonly porosity: number;
  readonly gravity: number;
  readonly wind: Point;
  readonly seed: number;
}

export const OBSTACLE_SHAPES = ['sphere', 'box', 'cylinder', 'ring'] as const;

export interface ObstacleSetup {
  readonly shape: (typeof OBSTACLE_SHAPES)[number];
  readonly position: Point;
  /** The sides of the box around it, before it is turned. */
  readonly size: Point;
  /** Its own x, y and z in the scene, three numbers each. */
  readonly axes: Point;
}
