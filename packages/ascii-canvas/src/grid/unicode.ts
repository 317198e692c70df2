import { eastAsianWidth } from 'get-east-asian-width';
import { FIRST_CLUSTER, TAIL } from './cells.js';
import { CP437 } from './cp437.js';

/** Nothing below this joins its neighbour or is wide. */
const FIRST_MARK = 0x300;
/** Longer than any real glyph. It bounds the work on a pile of marks. */
const MAX_CLUSTER_LENGTH = 32;

const INVISIBLE = /^[\p{Cc}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]+$/u;
/** What would steer a terminal, reorder the text around it, or break an XML file. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu;
const WIDE_EMOJI = /^\p{Emoji}\ufe0f|^\p{Regional_Indicator}{2}|\p{Emoji_Modifier}/u;

let segmenter: Intl.Segmenter | undefined;

/** Latin, Greek and Cyrillic letters, symbols, ideographs and Hangul syllables: none joins what is before it. */
const standsAlone = (unit: number) =>
  unit < FIRST_MARK ||
  (unit >= 0x370 && unit < 0x483) ||
  (unit >= 0x2100 && unit < 0x2c00) ||
  (unit >= 0x309b && unit < 0xa000) ||
  (unit >= 0xac00 && unit < 0xd7a4);

export const lengthOf = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);

/** Where the glyph that starts at `at` ends. */
export function glyphEnd(text: string, at: number): number {
  const first = text.codePointAt(at)!;
  const next = at + lengthOf(first);
  if (first < 0x20 || next >= text.length || standsAlone(text.charCodeAt(next))) return next;
  segmenter ??= new Intl.Segmenter();
  return at + segmenter.segment(text.slice(at, at + MAX_CLUSTER_LENGTH)).containing(0)!.segment.length;
}

const isWideCode = (code: number) => code >= 0x1100 && eastAsianWidth(code) === 2;

/** Whether a grid's glyph takes two cells. */
export function isWide(glyph: number, clusters: readonly string[]): boolean {
  if (glyph < FIRST_CLUSTER) return isWideCode(glyph);
  return isWideCluster(clusters[glyph - FIRST_CLUSTER] ?? ' ');
}

const isWideCluster = (cluster: string) => isWideCode(cluster.codePointAt(0)!) || WIDE_EMOJI.test(cluster);

/** The cells that the glyph from `at` to `end` takes: 0 for control and formatting characters, 1 or 2. */
export function widthAt(text: string, at: number, end: number): number {
  const first = text.codePointAt(at)!;
  if (end === at + 1 && standsAlone(first)) {
    if (first < 0x20 || (first >= 0x7f && first < 0xa0) || first === 0xad) return 0;
    return isWideCode(first) ? 2 : 1;
  }
  const glyph = text.slice(at, end);
  if (INVISIBLE.test(glyph)) return 0;
  return isWideCluster(glyph) ? 2 : 1;
}

/** A grid's glyph as text that is safe to write anywhere. Control bytes become the pictures that the IBM PC gave them. */
export function textOf(glyph: number, clusters: readonly string[]): string {
  if (glyph < 0x80) return CP437[glyph];
  if (glyph === TAIL) return ' ';
  const text = glyph < TAIL ? String.fromCodePoint(glyph) : (clusters[glyph - FIRST_CLUSTER] ?? '\ufffd');
  return INVISIBLE.test(text) ? ' ' : text.replace(UNSAFE, '\ufffd');
}
