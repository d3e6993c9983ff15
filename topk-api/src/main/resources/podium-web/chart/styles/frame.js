// Every colour but the accent is mixed with the page's own text colour, so the chart suits a light page and a dark one
// without being told which it is on.

import { css } from "../dom.js";

export const frameStyle = css`
  :host {
    --accent: var(--podium-accent, #6d5efc);
    --quiet: color-mix(in srgb, currentColor 70%, transparent);
    --rule: color-mix(in srgb, currentColor 10%, transparent);
    --wash: color-mix(in srgb, currentColor 4.5%, transparent);
    display: block;
    line-height: 1.35;
    font-variant-numeric: tabular-nums;
  }
  /* A query container takes no width from its contents. These two rules give the chart a width of its own, which it
     can shrink from, for where its parent gives it none: in a flex row, a float or a table. */
  .frame {
    display: grid;
    grid-template-columns: minmax(160px, 1fr);
  }
  .chart {
    container-type: inline-size;
    contain-intrinsic-inline-size: 36em;
    text-align: start;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  * {
    box-sizing: border-box;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }

  p {
    margin: 0;
  }
  .pill {
    padding: 0.45em 0.9em;
    border: 1px solid var(--rule);
    border-radius: 2em;
    font-weight: 500;
  }
  .pill:hover {
    background: var(--wash);
  }
  h2 {
    margin: 0;
    padding: 0.4em 0.7em 0.1em;
    font-size: 1.125em;
    font-weight: 650;
    overflow-wrap: anywhere;
  }

  @media (prefers-reduced-motion: reduce) {
    * {
      transition: none !important;
    }
  }
`;
