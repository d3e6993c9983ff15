import { css, element, webUrl } from "./dom.js";

const PATTERNS = 6;
const RETRY_MILLIS = { first: 5000, most: 300_000 };

/** A video's picture. Without one, or while it is broken, a pattern made from the id keeps the rows easy to tell apart. */
export class Thumbnail {
  node = element("span", { class: "thumbnail", part: "thumbnail" });
  /** @type {string | null} */
  #url = null;
  #failures = 0;
  #retryAtMillis = Infinity;

  /** @param {string} videoId */
  constructor(videoId) {
    const hash = fnv1a(videoId);
    this.node.dataset.pattern = String((hash >>> 20) % PATTERNS);
    this.node.style.setProperty("--hue", String(hash % 360));
    this.node.style.setProperty("--x", `${25 + ((hash >>> 10) % 50)}%`);
  }

  /**
   * Each refresh calls this, and so tries a broken picture again once its wait is over.
   * @param {string | undefined} thumbnailUrl
   */
  show(thumbnailUrl) {
    const url = webUrl(thumbnailUrl);
    if (url !== this.#url) this.#failures = 0;
    else if (performance.now() < this.#retryAtMillis) return;
    this.#url = url;
    this.#retryAtMillis = Infinity;
    this.node.replaceChildren();
    if (!url) return;
    const image = element("img", { alt: "", loading: "lazy", referrerpolicy: "no-referrer", src: url });
    image.addEventListener("error", () => {
      if (!image.parentNode) return;
      image.remove();
      this.#retryAtMillis = performance.now() + Math.min(RETRY_MILLIS.most, RETRY_MILLIS.first * 2 ** this.#failures++);
    });
    this.node.append(image);
  }
}

/** @param {string} text */
function fnv1a(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

export const thumbnailStyle = css`
  .thumbnail {
    --deep: oklch(0.46 0.15 var(--hue));
    --mid: oklch(0.68 0.17 calc(var(--hue) + 35));
    --pale: oklch(0.9 0.1 calc(var(--hue) + 80));
    --sky: linear-gradient(160deg, var(--deep), var(--mid));
    grid-area: thumbnail;
    align-self: center;
    width: 5.25em;
    aspect-ratio: 16 / 9;
    overflow: hidden;
    border-radius: 0.45em;
  }
  .thumbnail img {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
  [data-pattern="0"] {
    background:
      linear-gradient(transparent 68%, var(--deep) 0),
      radial-gradient(circle at var(--x) 62%, var(--pale) 26%, transparent 27.5%), var(--sky);
  }
  [data-pattern="1"] {
    background:
      radial-gradient(70% 60% at 15% 110%, var(--deep) 98%, transparent),
      radial-gradient(75% 75% at 85% 115%, var(--mid) 98%, transparent), linear-gradient(var(--mid) -60%, var(--pale));
  }
  [data-pattern="2"] {
    background: radial-gradient(circle at var(--x) 100%, var(--pale) 22%, var(--mid) 23.5% 48%, var(--deep) 49.5%);
  }
  [data-pattern="3"] {
    background:
      conic-gradient(
        from 138deg at var(--x) 28%,
        transparent,
        var(--pale) 2deg 42deg,
        var(--mid) 0 82deg,
        transparent 84deg
      ),
      linear-gradient(var(--deep), var(--mid) 220%);
  }
  [data-pattern="4"] {
    background: linear-gradient(120deg, var(--deep) 34%, var(--mid) 35% 62%, var(--pale) 63% 78%, var(--mid) 79%);
  }
  [data-pattern="5"] {
    background:
      radial-gradient(circle at var(--x) 36%, var(--pale) 14%, transparent 15.5%),
      radial-gradient(90% 50% at 50% 115%, var(--deep) 98%, transparent), var(--sky);
  }
`;
