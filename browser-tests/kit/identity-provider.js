import { generateKeyPairSync, randomUUID } from "node:crypto";
import Provider from "oidc-provider";
import { listen } from "./servers.js";

const CLIENT = { client_id: "podium-news", client_secret: randomUUID() };

/** A real OpenID Connect provider on loopback, which requires PKCE and lets in any name. */
export class IdentityProvider {
  #issuer = "";
  #provider;

  /** Gives Podium's flags for it. */
  async start() {
    this.#issuer = await listen((request, response) => this.#answer(request, response).catch(() => response.destroy()));
    return [
      `--podium.news.auth.issuer=${this.#issuer}`,
      `--podium.news.auth.client-id=${CLIENT.client_id}`,
      `--podium.news.auth.client-secret=${CLIENT.client_secret}`,
    ];
  }

  /** @param {string} podiumUrl */
  register(podiumUrl) {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    this.#provider = new Provider(this.#issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${podiumUrl}/news`] }],
      jwks: { keys: [privateKey.export({ format: "jwk" })] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      claims: { profile: ["name"] },
      conformIdTokenClaims: false,
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, name) => ({ accountId: name, claims: () => ({ sub: `id-${name}`, name }) }),
      // Its own pages load a font from elsewhere.
      features: { devInteractions: { enabled: false } },
      renderError: (context, error) => void (context.body = error),
    });
  }

  async #answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, this.#issuer);
    if (!pathname.startsWith("/interaction/")) return this.#provider.callback()(request, response);
    const accountId = searchParams.get("name");
    if (!accountId) {
      return response
        .writeHead(200, { "Content-Type": "text/html" })
        .end(`<form><input name="name" aria-label="Name"></form>`);
    }
    const grant = new this.#provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid profile");
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await this.#provider.interactionFinished(request, response, result);
  }
}
