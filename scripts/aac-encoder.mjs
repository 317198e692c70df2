// The AAC encoder holds its WebAssembly in a string within a string, where a byte may take five characters: `\\xFF`.
// Modules and workers are always read as UTF-8, so the character itself will do, and gzips smaller.

/** Zeros and high bytes. An escaped backslash comes first, so that its second half is never taken for their start. */
const ESCAPE = /\\{4}|\\{2}(?:x(00|7F|[89A-F][\dA-F])|(0))/g;

function unescaped(escape, byte, zero) {
  const digits = byte ?? zero;
  return digits ? String.fromCharCode(parseInt(digits, 16)) : escape;
}

export const aacEncoderUnescaped = {
  name: 'aac-encoder-unescaped',
  transform: { filter: { id: /mediabunny-aac-encoder\.mjs$/ }, handler: (code) => code.replace(ESCAPE, unescaped) },
};
