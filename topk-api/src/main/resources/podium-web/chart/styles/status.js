// The line above the list, the notice, and what stands in for a list.

import { css } from "../dom.js";

export const statusStyle = css`
  .status {
    --light: #8b8b98;
    display: flex;
    align-items: center;
    gap: 0.65em;
    padding-block: 0.3em 0.6em;
    padding-inline: 1.2em 0.4em;
    font-size: 0.8125em;
  }
  .status::before {
    content: "";
    flex: none;
    width: 0.62em;
    height: 0.62em;
    border-radius: 50%;
    background: var(--light);
    box-shadow: 0 0 0 0.25em color-mix(in srgb, var(--light) 22%, transparent);
  }
  [data-state="live"] {
    --light: #1fb866;
  }
  [data-state="counting"],
  [data-state="stale"] {
    --light: #f0a020;
  }
  [data-state="down"],
  [data-state="refused"] {
    --light: #ef4459;
  }
  .status p {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0 0.65em;
  }
  .status strong {
    font-weight: 600;
  }
  .age {
    color: var(--quiet);
  }
  /* It stays in sight wherever the reader is in a long list, and moves no row when it comes. */
  .notice:not(:empty) {
    position: sticky;
    bottom: 0.75em;
    z-index: 2;
    margin: 0.6em 0.35em 0.35em;
    padding: 0.7em 1em;
    border: 1px solid #e3b04b;
    border-radius: 0.7em;
    background: #fff3d6;
    box-shadow: 0 2px 12px #0002;
    color: #4a3400;
    font-size: 0.875em;
    overflow-wrap: anywhere;
  }
  .partial:not(:empty) {
    padding: 0 1.2em 0.6em;
    color: var(--quiet);
    font-size: 0.8125em;
  }
  .placeholder div {
    height: 3.7em;
    margin: 0 0.35em 0.35em;
    border-radius: 0.75em;
    background: var(--wash);
  }
  .empty {
    padding: 2.5em 1em;
    color: var(--quiet);
    text-align: center;
  }
`;
