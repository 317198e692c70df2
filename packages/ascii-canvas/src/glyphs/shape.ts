/** A glyph that we draw ourselves, as an SVG path in the pixels of its cell. */
export interface Shape {
  readonly path: string;
  /** The width of its line, if it is a line and not an area. */
  readonly stroke?: number;
  readonly opacity?: number;
}

export const rectangle = (left: number, top: number, right: number, bottom: number): string =>
  `M${left} ${top}H${right}V${bottom}H${left}z`;
