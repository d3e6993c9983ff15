import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const WEB = new URL("../../topk-api/src/main/resources/podium-web/", import.meta.url);
const SHARED_WEB = new URL("../../platform/src/main/resources/podium-shared-web/", import.meta.url);
const ONE_PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
const SITE_FILES = new Map([
  ["/clip.webm", ["video/webm", readFileSync(new URL("page/example.webm", WEB))]],
  ["/picture.svg", ["image/svg+xml", readFileSync(new URL("page/icon.svg", SHARED_WEB))]],
]);

const servers = [];

/**
 * The server stays until all tests have ended, so that no two of them get the same origin.
 * @param {import("node:http").RequestListener} answer
 */
export async function listen(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  servers.push(server);
  return `http://127.0.0.1:${server.address().port}`;
}

export function closeServers() {
  for (const server of servers) server.close().closeAllConnections();
}

/**
 * A customer's site: one page, a clip of 8 s and a picture, on an origin of its own.
 * @param {string} body
 * @param {Record<string, string>} [headers]
 */
export function serveSite(body, headers = {}) {
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A site</title>${body}`;
  return listen((request, response) => {
    const [type, content] = SITE_FILES.get(request.url) ?? ["text/html", Buffer.from(page)];
    const from = Number(/bytes=(\d+)-/.exec(request.headers.range)?.[1] ?? 0);
    const range = { "Content-Range": `bytes ${from}-${content.length - 1}/${content.length}` };
    response.writeHead(request.headers.range ? 206 : 200, { "Content-Type": type, ...range, ...headers });
    response.end(content.subarray(from));
  });
}

/**
 * A publisher on an origin of its own. Gives the address of its feed.
 * @param {[title: string, lead: string, minutesAgo: number][]} articles
 */
export async function servePublisher(articles) {
  const items = articles.map(
    ([title, lead, minutesAgo], i) =>
      `<item><title><![CDATA[${title}]]></title><description>${lead}</description><link>/articles/${i}</link>
     <enclosure type="image/gif" url="/photo"/><pubDate>${new Date(Date.now() - minutesAgo * 60_000).toUTCString()}</pubDate></item>`,
  );
  const files = new Map([
    ["/feed", `<rss version="2.0"><channel>${items.join("")}</channel></rss>`],
    ["/photo", ONE_PIXEL],
  ]);
  return `${await listen((request, response) => response.end(files.get(request.url) ?? "An article"))}/feed`;
}

/** A proxy in front of the real Podium. It records the posts, and can fail for one test without failing for the rest. */
export class Gateway {
  url = "";
  /** @type {{ body: { sentAt: number, views: object[] }, bytes: number, headers: object, atMillis: number }[]} */
  posts = [];
  /**
   * What becomes of each request under /v1/: a status to answer with, or "cut" before Podium gets it, "unanswered" after,
   * or "hung" for no answer at all.
   * @type {(path: string, views: object[]) => "pass" | "cut" | "unanswered" | "hung" | number}
   */
  fate = () => "pass";
  retryAfterSec = 1;
  /** Changes the text of Podium's JSON answers. */
  edit = (/** @type {string} */ json) => json;

  /**
   * @param {string} podiumUrl
   * @param {string} prefix the path that Podium is mounted at
   */
  static async open(podiumUrl, prefix = "") {
    const gateway = new Gateway();
    const origin = await listen((request, response) => {
      if (!request.url.startsWith(`${prefix}/`)) return response.writeHead(404).end();
      gateway.#relay(podiumUrl, request.url.slice(prefix.length), request, response).catch(() => response.destroy());
    });
    gateway.url = origin + prefix;
    return gateway;
  }

  async #relay(podiumUrl, path, request, response) {
    const { method, headers } = request;
    const body = method === "POST" ? await text(request) : undefined;
    const post = body && { body: JSON.parse(body), bytes: Buffer.byteLength(body), headers, atMillis: Date.now() };
    const fate = path.startsWith("/v1/") ? this.fate(path, post?.body.views ?? []) : "pass";
    const forwarded = Object.entries(headers).filter(([name]) => /^(content-type|origin|range|user-agent)$/.test(name));
    const reaches = fate === "pass" || fate === "unanswered";
    const answer = reaches && (await fetch(podiumUrl + path, { method, body, headers: forwarded }));
    // Only now, so that a test which sees the post knows that Podium has logged it.
    if (post) this.posts.push(post);

    if (typeof fate === "number") {
      const cors = { "Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After" };
      response.writeHead(fate, { ...cors, "Retry-After": fate === 413 ? 0 : this.retryAfterSec }).end();
    } else if (fate === "pass") {
      const kept = [...answer.headers].filter(
        ([name]) => !/^(content-(length|encoding)|transfer-encoding)$/.test(name),
      );
      const content = path.startsWith("/v1/")
        ? this.edit(await answer.text())
        : Buffer.from(await answer.arrayBuffer());
      response.writeHead(answer.status, Object.fromEntries(kept)).end(content);
    } else if (fate !== "hung") {
      // Chromium would silently repeat a request whose connection closed without a byte.
      request.socket.end("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n");
    }
  }
}
