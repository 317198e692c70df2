import type { VTTCue, VTTNode } from 'media-captions';
import { fetchFile, loadCode, nameOfFile, RenderwrightError, type FileInput } from '../../../core/src/index.js';

export interface Caption {
  readonly start: number;
  readonly end: number;
  /** Plain text, with the file's line breaks. */
  readonly text: string;
  /** Whether the cue's `line` setting puts it in the upper half. */
  readonly atTop: boolean;
}

const isWebVtt = (text: string) => text.trimStart().startsWith('WEBVTT');

const plainText = (nodes: VTTNode[]): string =>
  nodes.map((node) => (node.type === 'text' ? node.data : plainText(node.children))).join('');

const isAtTop = ({ line, snapToLines }: VTTCue) => line !== 'auto' && (snapToLines ? line >= 0 : line < 50);

/** Reads WebVTT from a URL or Blob, or given as its text. */
export async function loadCaptions(input: FileInput): Promise<Caption[]> {
  const isInline = typeof input === 'string' && isWebVtt(input);
  const text = isInline ? input : await (await fetchFile(input)).blob.text();
  const refuse = (fault: string) =>
    new RenderwrightError(
      'invalid-captions',
      `Could not read ${isInline ? 'the captions' : nameOfFile(input)}: ${fault}.`,
    );
  if (!isWebVtt(text)) throw refuse('captions must be WebVTT in UTF-8, which starts with the line "WEBVTT"');

  const { parseText, ParseErrorCode, tokenizeVTTCue } = await loadCode(import('media-captions'), 'the caption reader');
  const trimmed = text.trimStart().replace(/^[ \t]+|[ \t]+$/gm, '');
  const { cues, errors } = await parseText(trimmed, { errors: true });
  const fault = errors.find(({ code }) => code === ParseErrorCode.BadTimestamp);
  if (fault) throw refuse(`line ${fault.line} must have a start and a later end, like "00:01.000 --> 00:02.500"`);
  return cues.map((cue) => ({
    start: cue.startTime,
    end: cue.endTime,
    text: plainText(tokenizeVTTCue(cue)),
    atTop: isAtTop(cue),
  }));
}
