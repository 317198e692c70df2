/** The little that we use of gifenc, which has no types of its own. */
declare module 'gifenc' {
  export function quantize(rgba: Uint8Array, maxColors: number): number[][];

  export function GIFEncoder(options: { auto: false }): {
    writeHeader(): void;
    writeFrame(
      indices: Uint8Array,
      width: number,
      height: number,
      options: {
        first: boolean;
        palette: readonly number[][] | undefined;
        /** In milliseconds. */
        delay: number;
        transparent: boolean;
        transparentIndex: number;
        dispose: number;
      },
    ): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
    reset(): void;
  };
}
