// The open video's counts, in its row or above the list.

import { css } from "../dom.js";

export const countsStyle = css`
  .absent {
    margin-bottom: 0.5em;
    border: 1px dashed color-mix(in srgb, currentColor 25%, transparent);
    border-radius: 0.75em;
    background: var(--wash);
  }
  .head {
    display: grid;
    grid-template: "title close" auto "note close" auto / minmax(0, 1fr) auto;
    gap: 0 0.75em;
    padding: 0.65em 0.75em 0.5em;
  }
  .head p {
    grid-area: note;
    color: var(--quiet);
    font-size: 0.8125em;
  }
  .head .pill {
    grid-area: close;
    align-self: start;
    font-size: 0.8125em;
  }
  .counts {
    padding: 0.2em 0.75em 0.75em;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 0.5em;
    margin: 0;
  }
  dl div {
    padding: 0.55em 0.8em;
    border: 1px solid var(--rule);
    border-radius: 0.6em;
  }
  dt,
  .counts p {
    color: var(--quiet);
    font-size: 0.75em;
  }
  dd {
    margin: 0;
    font-size: 1.125em;
    font-weight: 650;
    overflow-wrap: anywhere;
  }
  .counts a {
    color: inherit;
  }
  .counts p:not(:empty) {
    margin: 0.8em 0.2em 0;
    overflow-wrap: anywhere;
  }
  code {
    font-family: ui-monospace, Menlo, Consolas, monospace;
  }

  @container (max-width: 30em) {
    dl {
      grid-template-columns: 1fr 1fr;
    }
  }
  @container (max-width: 18em) {
    dl {
      grid-template-columns: 1fr;
    }
  }
`;
