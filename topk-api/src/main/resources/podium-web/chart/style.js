// Every colour but the accent is mixed with the page's own text colour, so the chart suits a light page and a dark one
// without being told which it is on.

import { css } from "./dom.js";

export const chartStyle = css`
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
  .line {
    position: relative;
    display: grid;
    grid-template:
      "standing thumbnail title figure toggle" auto
      "standing thumbnail track track toggle" auto / 2.4em auto minmax(0, 1fr) auto 1.1em;
    gap: 0.35em 0.85em;
    padding: 0.5em 0.6em;
  }
  .standing {
    grid-area: standing;
    display: grid;
    gap: 0.15em;
    place-content: center;
    justify-items: center;
  }
  .rank {
    min-width: 1.8em;
    border-radius: 1em;
    font-size: 0.9375em;
    font-weight: 650;
    line-height: 1.8;
    text-align: center;
  }
  :is([data-rank="1"], [data-rank="2"], [data-rank="3"]) .rank {
    background: var(--medal);
    color: #211a0c;
  }
  [data-rank="1"] {
    --medal: linear-gradient(150deg, #ffe28a, #f5b324);
  }
  [data-rank="2"] {
    --medal: linear-gradient(150deg, #eceff5, #b4bccb);
  }
  [data-rank="3"] {
    --medal: linear-gradient(150deg, #f8cba3, #db9255);
  }
  .mark {
    display: flex;
    align-items: center;
    gap: 0.25em;
    font-size: 0.6875em;
    font-weight: 700;
    line-height: 1.1;
  }
  .mark:not([data-move="new"])::before {
    content: "";
    width: 0.7em;
    height: 0.6em;
    background: currentColor;
    clip-path: polygon(50% 0, 100% 100%, 0 100%);
    forced-color-adjust: none;
  }
  [data-move="up"] {
    color: color-mix(in oklab, #0aa553 68%, currentColor);
  }
  [data-move="down"] {
    color: color-mix(in oklab, #f0354f 72%, currentColor);
  }
  [data-move="down"]::before {
    rotate: 180deg;
  }
  [data-move="new"] {
    color: color-mix(in oklab, var(--accent) 68%, currentColor);
    text-transform: uppercase;
  }
  .title {
    grid-area: title;
    place-self: end start;
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    /* Vietnamese stacks two marks on a capital. They need a tall line, and in some fonts room around it too. */
    margin: -0.3em -0.2em 0;
    padding: 0.3em 0.2em 0;
    line-height: 1.5;
    overflow: hidden;
    overflow-wrap: anywhere;
    color: inherit;
    font-weight: 550;
    font-variant-numeric: normal;
    text-decoration: none;
  }
  :is(.open, .absent) .title {
    display: block;
  }
  .title[href] {
    z-index: 1;
  }
  .title[href]:hover {
    text-decoration: underline;
  }
  .figure {
    grid-area: figure;
    align-self: end;
    line-height: 1.5;
    white-space: nowrap;
  }
  .views {
    font-weight: 650;
  }
  .unit {
    color: var(--quiet);
    font-size: 0.75em;
  }
  .track {
    grid-area: track;
    height: 0.35em;
    border-radius: 1em;
    background: var(--wash);
  }
  .bar {
    display: block;
    min-width: 0.35em;
    height: 100%;
    border-radius: inherit;
    background: linear-gradient(var(--onwards, 90deg), var(--accent), color-mix(in oklab, var(--accent) 70%, #ff8ad4));
    transition: width 0.7s ease-out;
    forced-color-adjust: none;
  }
  .bar:dir(rtl) {
    --onwards: 270deg;
  }

  /* The button covers the row, under the title's link. */
  .toggle {
    position: absolute;
    inset: 0;
    width: 100%;
    border-radius: 0.75em;
    outline-offset: -2px;
  }
  .toggle::after {
    content: "";
    position: absolute;
    inset-block-start: calc(50% - 0.3em);
    inset-inline-end: 0.95em;
    width: 0.45em;
    height: 0.45em;
    border: solid;
    border-width: 0 1.5px 1.5px 0;
    opacity: 0.45;
    rotate: 45deg;
  }
  .open .toggle::after {
    rotate: 225deg;
    translate: 0 0.2em;
  }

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
    .line {
      grid-template:
        "standing thumbnail title title" auto
        "standing thumbnail track figure" auto / minmax(1.9em, auto) auto minmax(0, 1fr) auto;
      gap: 0.05em 0.6em;
      padding-inline: 0.3em 1.6em;
    }
    .thumbnail {
      width: 4.5em;
    }
    .title {
      font-size: 0.9375em;
    }
    .track {
      align-self: start;
      margin-top: 0.45em;
    }
    .figure {
      align-self: start;
      /* The same for every row, so that the bars share a scale. */
      min-width: calc(var(--figure-length) * 0.85ch);
      font-size: 0.8125em;
      text-align: end;
    }
    .unit {
      font-size: 0.875em;
    }
    .toggle::after {
      inset-inline-end: 0.6em;
    }
    dl {
      grid-template-columns: 1fr 1fr;
    }
  }
  @container (max-width: 18em) {
    .line {
      grid-template:
        "standing title" auto
        "standing figure" auto
        "standing track" auto / minmax(1.9em, auto) minmax(0, 1fr);
    }
    .thumbnail {
      display: none;
    }
    .figure {
      min-width: 0;
      text-align: start;
      white-space: normal;
    }
    .track {
      margin-top: 0.15em;
    }
    dl {
      grid-template-columns: 1fr;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      transition: none !important;
    }
  }
`;
