import { css } from 'lit';

/** Greys are shares of the page's own text colour, so that the panel suits a light page and a dark one. */
export const recorderStyles = css`
  :host {
    display: block;
    max-inline-size: 40rem;
    font: 14px/1.35 system-ui, sans-serif;
  }
  :host([hidden]) {
    display: none;
  }
  [part='panel'] {
    --accent: var(--rw-accent, #d5332c);
    --radius: var(--rw-radius, 12px);
    --line: color-mix(in srgb, currentColor 16%, transparent);
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75em;
    padding: 0.75em;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: color-mix(in srgb, currentColor 4%, transparent);
  }
  .row,
  .buttons {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
  .row {
    column-gap: 1em;
  }
  .words {
    flex: 1 1 15em;
  }
  [part='status'] {
    font-weight: 600;
  }
  [part='details'] {
    color: color-mix(in srgb, currentColor 76%, transparent);
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
  }
  [part~='button'] {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.55em;
    box-sizing: border-box;
    min-block-size: 2.75em;
    padding: 0 1.15em;
    border: 1px solid var(--line);
    border-radius: calc(var(--radius) * 0.66);
    background: color-mix(in srgb, currentColor 6%, transparent);
    color: inherit;
    font: inherit;
    font-weight: 600;
    text-decoration: none;
    cursor: pointer;
  }
  [part~='button']:first-child:not([part~='cancel'], :disabled) {
    border-color: transparent;
    background: var(--accent);
    color: var(--rw-accent-text, #fff);
  }
  [part~='button']:hover:not(:disabled) {
    box-shadow: inset 0 0 0 10em color-mix(in srgb, currentColor 9%, transparent);
  }
  [part~='button']:focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  [part~='button']:disabled {
    opacity: 0.5;
    cursor: not-allowed;
  }
  [part~='record']::before,
  [part~='stop']::before,
  [part~='download']::before {
    content: '';
    flex: none;
    inline-size: 0.75em;
    block-size: 0.75em;
    border-radius: 50%;
    background: currentColor;
  }
  [part~='stop']::before {
    border-radius: 2px;
  }
  [part~='download']::before {
    border-radius: 0;
    scale: 1.25;
    clip-path: polygon(36% 0, 64% 0, 64% 44%, 96% 44%, 50% 100%, 4% 44%, 36% 44%);
  }
  .recording::before {
    content: '';
    display: inline-block;
    inline-size: 0.6em;
    block-size: 0.6em;
    margin-inline-end: 0.5em;
    border-radius: 50%;
    background: var(--accent);
  }
  progress {
    appearance: none;
    inline-size: 100%;
    block-size: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    background: var(--line);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  progress:indeterminate::-moz-progress-bar {
    background: none;
  }
  [part='preview'] {
    display: block;
    inline-size: 100%;
    block-size: auto;
    max-block-size: 60vh;
    border-radius: calc(var(--radius) * 0.66);
    object-fit: contain;
  }
  @media (forced-colors: active) {
    progress {
      appearance: auto;
      block-size: 1em;
    }
  }
`;
