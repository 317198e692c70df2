export const lengthOf = (seconds) =>
  seconds < 90 ? `${Math.max(1, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`;

export const titleOf = ({ kind, place }) =>
  `${kind === 'final' ? 'Final' : 'Preview'} ${place === 'server' ? 'on the server' : 'in a browser'}`;

/** The graphics card's own name, out of "ANGLE (vendor, name (details), driver)". */
export const cardOf = (renderer) =>
  /SwiftShader/.exec(renderer)?.[0] ?? /^ANGLE \([^,]*, (.+?)(?: \((?!R\)|TM\))|, )/.exec(renderer)?.[1] ?? renderer;
