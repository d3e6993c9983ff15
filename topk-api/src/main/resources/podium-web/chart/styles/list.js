// The list around its rows, and its skip buttons.

import { css } from "../dom.js";

export const listStyle = css`
  .rows {
    position: relative;
  }
  .skip {
    position: absolute;
    inset-inline-start: 0.5em;
    top: 0.25em;
    z-index: 3;
    font-size: 0.875em;
    scroll-margin: 5em;
  }
  .skip.last {
    top: auto;
    bottom: 0.25em;
  }
  .skip:focus {
    background: Canvas;
    color: CanvasText;
  }
  .skip:not(:focus) {
    clip-path: inset(50%);
  }
  ol {
    position: relative;
    margin: 0;
    padding: 0;
    list-style: none;
    overflow-anchor: none;
    transition: opacity 0.2s;
  }
  ol[aria-busy="true"] {
    opacity: 0.5;
    transition-delay: 0.2s;
  }
  li {
    border-radius: 0.75em;
  }
  /* Clear of the notice. */
  li,
  li :is(a, button) {
    scroll-margin-block: 1em 5em;
  }
  li + li {
    margin-top: 2px;
  }
  li.open {
    background: var(--wash);
  }
  /* After a tap, :hover would stick to whichever row slides under the spot. */
  @media (hover: hover) {
    li:hover {
      background: var(--wash);
    }
  }
`;
