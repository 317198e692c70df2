import { css } from 'lit';
import { problemStyles } from '../problems.js';
import { DEFAULT_SIZE } from './screen.js';
import { statsStyles } from './stats.js';

const box = css`
  :host {
    display: block;
    position: relative;
    width: min(${DEFAULT_SIZE.width}px, 100%);
    aspect-ratio: ${DEFAULT_SIZE.width} / ${DEFAULT_SIZE.height};
    contain: strict;
    contain-intrinsic-width: ${DEFAULT_SIZE.width}px;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  [part='canvas'] {
    display: block;
    width: 100%;
    height: 100%;
  }
  [part='error'] {
    position: absolute;
    inset: auto 8px 8px;
    z-index: 1;
    max-height: calc(100% - 16px);
    overflow: auto;
  }
`;

export const pictureStyles = [problemStyles, statsStyles, box];
