import { element, setAttribute, setText, webUrl } from "./dom.js";

/** Stands in for the open video while the list does not hold it, as when a shared link has grown old. */
export class Absent {
  #title = element("a", { class: "title", part: "title", dir: "auto" });
  #note = element("bdi");
  close = element("button", { type: "button", class: "pill", dir: "auto" });
  #head = element("div", { class: "head" }, this.#title, element("p", {}, this.#note), this.close);
  node = element("div", { class: "absent", part: "absent", hidden: "" }, this.#head);

  /**
   * @param {import("./counts.js").Counts | null} counts null hides it
   * @param {import("./words.js").Words} words
   */
  show(counts, words) {
    this.node.hidden = !counts;
    if (this.#head.nextSibling !== (counts?.node ?? null)) this.#head.nextSibling?.remove();
    if (!counts) return;
    if (!this.#head.nextSibling) this.node.append(counts.node);
    setText(this.#title, counts.answer?.title?.trim() || counts.videoId);
    setAttribute(this.#title, "href", webUrl(counts.answer?.url));
    setText(this.#note, words.say("list.absent"));
    setText(this.close, words.say("list.close"));
  }
}
