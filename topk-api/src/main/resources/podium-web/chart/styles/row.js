// One row, in its three layouts.

import { css } from "../dom.js";

export const rowStyle = css`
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
  .mark:is([data-move="up"], [data-move="down"])::before {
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
  [data-move="same"] {
    color: var(--quiet);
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
  .unit,
  .usual {
    color: var(--quiet);
    font-size: 0.75em;
  }
  .usual:not(:empty)::before {
    content: "·";
    margin-inline: 0.4em;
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

  @container (max-width: 30em) {
    .line {
      grid-template:
        "standing thumbnail title title" auto
        "standing thumbnail track figure" auto / minmax(2.2em, auto) auto minmax(0, 1fr) auto;
      gap: 0.05em 0.55em;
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
    .unit,
    .usual {
      font-size: 0.875em;
    }
    .usual {
      display: block;
      line-height: 1.1;
    }
    .usual:not(:empty)::before {
      content: none;
    }
    .toggle::after {
      inset-inline-end: 0.6em;
    }
  }
  @container (max-width: 18em) {
    .line {
      grid-template:
        "standing title" auto
        "standing figure" auto
        "standing track" auto / minmax(2.2em, auto) minmax(0, 1fr);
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
  }
`;
