export const HARBOUR = '/examples/assets/harbour.svg';
export const KEEPER = '/examples/episode/keeper.glb';
export const DUSK = '#141a45 #6b4a78 #1c1736';
