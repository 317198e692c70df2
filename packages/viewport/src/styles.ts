import { css } from 'lit';

export const viewportStyles = css`
  [part='controls'],
  [part='poster'],
  slot[name='poster'],
  .over {
    position: absolute;
    inset: 0;
    display: block;
    width: 100%;
    height: 100%;
  }
  [part='controls'] {
    outline-offset: -3px;
    cursor: grab;
    user-select: none;
  }
  [part='controls']:active {
    cursor: grabbing;
  }
  [part='poster'] {
    object-fit: contain;
    background: var(--poster-color, transparent);
  }
  [part='progress'] {
    position: absolute;
    inset: 0 0 auto;
    height: var(--progress-bar-height, 3px);
    background: var(--progress-bar-color, #ffb040);
    transform-origin: left;
    transition: scale 0.15s;
    animation: appear 0.2s 0.5s backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  /* Exactly over the canvas, whatever the element's padding. */
  .hotspots {
    position: relative;
    top: -100%;
    height: 100%;
  }
  .hotspots,
  .over {
    pointer-events: none;
  }
  .hotspot:not(.behind),
  .over::slotted(*) {
    pointer-events: auto;
  }
  .hotspot {
    position: absolute;
    display: block;
    width: max-content;
    translate: -50% -50%;
  }
  /* On the child, which may set the two properties for itself. */
  .hotspot::slotted(*) {
    opacity: var(--max-hotspot-opacity, 1);
    transition: opacity 0.3s;
  }
  .behind::slotted(:not(:focus-within)) {
    opacity: var(--min-hotspot-opacity, 0.25);
  }
`;
