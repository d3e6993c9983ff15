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
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em;
    margin: 0;
  }
  dl div {
    flex: 1 1 0;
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
  }
  .foot,
  .foot + p:not(:empty) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em;
    margin-top: 0.6em;
    overflow-wrap: anywhere;
  }
  .foot p {
    flex: 1 1 10em;
    margin-inline: 0.2em;
  }
  .foot a {
    color: inherit;
    font-size: 0.8125em;
    text-decoration: none;
  }
  .foot a[href] {
    border-color: color-mix(in srgb, var(--accent) 45%, transparent);
    color: color-mix(in oklab, var(--accent) 60%, currentColor);
  }
  code {
    font-family: ui-monospace, Menlo, Consolas, monospace;
  }

  @container (max-width: 30em) {
    dl div {
      flex-basis: 28%;
      padding-inline: 0.55em;
    }
    dd {
      font-size: 0.9375em;
    }
    .foot p {
      flex-basis: 100%;
    }
  }
`;
