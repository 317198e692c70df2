/** Comments, numbers, words, and single other characters. Joined, they are the text again. */
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|\.?\d[\w.]*|\w+|\s+|[^]/g;

const QUALIFIERS = /^(const|uniform|highp|mediump|lowp|precision|struct|in|out|flat|invariant|layout)$/;
const TYPES = /^(void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|[iu]?sampler\w+)$/;

interface Token {
  text: string;
  /** False for a member or swizzle, whose name belongs to its type. */
  free: boolean;
}

/** The names in a piece of GLSL, for keeping its globals apart from those of the passes that it is fused with. */
export class GlslNames {
  /** Its functions, constants, uniforms, structs and macros. */
  readonly declared = new Set<string>();
  /** Every name in it that is not a member or a swizzle. */
  readonly used = new Set<string>();
  readonly #tokens: Token[] = [];

  constructor(glsl: string) {
    let depth = 0;
    let structDepth = Infinity;
    let inInitializer = false;
    let directive: string[] | undefined;
    let previous = '';

    for (const text of glsl.match(TOKEN) ?? []) {
      const isName = /^[a-z_]/i.test(text);
      const isMember = depth === structDepth + 1 && !['{', ';'].includes(previous) && !QUALIFIERS.test(previous);
      const free = isName && previous !== '.' && !isMember;
      this.#tokens.push({ text, free });
      if (text.includes('\n') && previous !== '\\') directive = undefined;
      if (/^(\s|\/[/*])/.test(text)) continue;
      if (free) this.used.add(text);

      if (text === '#') directive = [];
      if (directive) {
        if (directive.push(text) === 3 && directive[1] === 'define') this.declared.add(text);
      } else if ('{(['.includes(text)) depth++;
      else if ('})]'.includes(text)) {
        if (--depth === structDepth) structDepth = Infinity;
      } else if (text === 'struct') structDepth = depth;
      else if (depth === 0 && '=,;'.includes(text)) inInitializer = text === '=';
      // At the top level, a name outside an initializer is either being declared or a struct that already was.
      else if (depth === 0 && isName && !inInitializer && !QUALIFIERS.test(text) && !TYPES.test(text)) {
        this.declared.add(text);
      }
      previous = text;
    }
  }

  /** The text with `suffix` after each of its own names and of `others`. Every line stays where it was. */
  suffixed(suffix: string, others: readonly string[]): string {
    const isOwn = (text: string) => this.declared.has(text) || others.includes(text);
    return this.#tokens.map(({ text, free }) => (free && isOwn(text) ? text + suffix : text)).join('');
  }
}
