import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

const ROOT = join(import.meta.dirname, "../..");
const SITE_FOLDERS = [
  "browser-tests/clips",
  "topk-api/src/main/resources/podium-web",
  "platform/src/main/resources/podium-shared-web/page",
].map((folder) => join(ROOT, folder));
const TYPES = { ".js": "text/javascript", ".svg": "image/svg+xml", ".webm": "video/webm" };
const ONE_PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

const servers = [];
const reserved = [];

const originOf = (server) => `http://127.0.0.1:${server.address().port}`;

/** A server stays until all tests have ended, so that no two of them get the same origin. */
async function openServer() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  servers.push(server);
  return server;
}

/** @param {number} count origins for the strict ingest to allow */
export async function reserveOrigins(count) {
  while (reserved.length < count) reserved.push(await openServer());
  return reserved.map(originOf);
}

/**
 * @param {import("node:http").RequestListener} answer
 * @param {boolean} [isAllowed] whether to take one of the reserved origins
 */
export async function listen(answer, isAllowed) {
  return originOf((isAllowed ? reserved.pop() : await openServer()).on("request", answer));
}

export function closeServers() {
  for (const server of servers) server.close().closeAllConnections();
}

/**
 * A customer's site, on an origin of its own: a page, a blank one, the clips, a picture and a copy of the player script.
 * @param {string} body
 * @param {{ headers?: Record<string, string>, folder?: string, isAllowed?: boolean }} [more] the folder has more files
 */
export function serveSite(body, { headers, folder, isAllowed } = {}) {
  const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A site</title><link rel="icon" href="/icon.svg">`;
  const pages = { "/": head + body, "/blank": head };
  return listen((request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    if (pathname in pages) {
      return response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(pages[pathname]);
    }
    const file = [...SITE_FOLDERS, folder ?? []]
      .flat()
      .map((each) => join(each, pathname))
      .find(existsSync);
    if (!file) return response.writeHead(404).end();
    const content = readFileSync(file);
    const from = Number(/bytes=(\d+)-/.exec(request.headers.range)?.[1] ?? 0);
    response.writeHead(request.headers.range ? 206 : 200, {
      "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
      "Content-Length": content.length - from,
      "Content-Range": `bytes ${from}-${content.length - 1}/${content.length}`,
      "Accept-Ranges": "bytes",
    });
    response.end(content.subarray(from));
  }, isAllowed);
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
   * What becomes of each request under /v1/. Podium does not get one that is "cut", "hung" or answered with a status.
   * It does get one that is left "unanswered", or has its "answer lost".
   * @type {(path: string, views: object[]) => "pass" | "cut" | "hung" | "unanswered" | "answer lost" | number}
   */
  fate = () => "pass";
  retryAfterSec = 1;
  /** Where posts go, if not to Podium's own ingest. */
  ingestUrl = "";
  /** The viewer's, as a CDN would tell it. */
  country = "";
  /** Changes the body of a post on its way to Podium. */
  editPost = (/** @type {object} */ body) => body;
  /** Changes the text of Podium's JSON answers. */
  edit = (/** @type {string} */ json) => json;

  /**
   * @param {string} podiumUrl
   * @param {{ prefix?: string, isAllowed?: boolean }} [more] the prefix is the path that Podium is mounted at
   */
  static async open(podiumUrl, { prefix = "", isAllowed } = {}) {
    const gateway = new Gateway();
    const origin = await listen((request, response) => {
      if (!request.url.startsWith(`${prefix}/`)) return response.writeHead(404).end();
      gateway.#relay(podiumUrl, request.url.slice(prefix.length), request, response).catch(() => response.destroy());
    }, isAllowed);
    gateway.url = origin + prefix;
    return gateway;
  }

  async #relay(podiumUrl, path, request, response) {
    const { method, headers } = request;
    const body = method === "POST" ? await text(request) : undefined;
    const post = body && { body: JSON.parse(body), bytes: Buffer.byteLength(body), headers, atMillis: Date.now() };
    const fate = path.startsWith("/v1/") ? this.fate(path, post?.body.views ?? []) : "pass";
    const forwarded = Object.entries(headers).filter(([name]) => /^(content-type|origin|range|user-agent)$/.test(name));
    if (this.country) forwarded.push(["CF-IPCountry", this.country]);
    const edited = post && JSON.stringify(this.editPost(post.body));
    const reaches = ["pass", "unanswered", "answer lost"].includes(fate);
    const url = ((post && this.ingestUrl) || podiumUrl) + path;
    const answer = reaches && (await fetch(url, { method, body: edited, headers: forwarded }));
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
    } else if (fate === "cut" || fate === "answer lost") {
      // Chromium would silently repeat a request whose connection closed without a byte.
      request.socket.end("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n");
    }
  }
}
