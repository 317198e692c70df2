import { css } from 'lit';

export const asciiStyles = css`
  :host {
    background-color: #000;
    color: #ccc;
    /* Named twice, or browsers would make it smaller than the text around it. */
    font-family: monospace, monospace;
    line-height: normal;
    letter-spacing: normal;
    /* As a layer of one colour, the background is cheap to put under each frame, and the page beneath is skipped. */
    will-change: opacity;
  }
  .layers {
    position: absolute;
    inset: 0;
    display: grid;
    padding: inherit;
  }
  .box {
    position: relative;
  }
  /* The shared context's canvas keeps its box while the worker's shows, since the element is measured by it. */
  :host > canvas[hidden] {
    display: block !important;
    visibility: hidden;
  }
  .box > canvas {
    position: absolute;
  }
  .text {
    position: absolute;
    margin: 0;
    color: transparent;
    font-family: inherit;
    font-kerning: none;
    font-variant-ligatures: none;
    text-align: left;
    text-indent: 0;
    text-shadow: none;
    text-transform: none;
    word-spacing: 0;
    direction: ltr;
    forced-color-adjust: none;
    will-change: opacity;
  }
  /* Even text with no colour is a whole layer to blend over each frame. */
  .text.unmarked:not(:active) {
    opacity: 0;
  }
  .text > div {
    unicode-bidi: bidi-override;
  }
  .text ::selection {
    background: #6aa5ff66;
    color: transparent;
  }
  .corner {
    position: absolute;
  }
  .probe {
    position: absolute;
    background-color: inherit;
    visibility: hidden;
    transition: 1ms allow-discrete;
    transition-property: color, background-color, font-family, font-size, font-weight, font-style, line-height, letter-spacing;
  }
  .probe::before {
    content: 'Mi';
  }
`;
