// Answers requests. No request ever names a path on disk: the site is read once, and the scene has one fixed address.
import { readdirSync, readFileSync } from "node:fs";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { type Permissions, readBundle } from "./files.ts";
import { Watcher } from "./watcher.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

const HEADERS = {
  "Cache-Control": "no-store",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  // These two also earn the page a finer clock to time steps with.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export interface Viewing extends Permissions {
  file: string;
}

/** A page from elsewhere can reach the loopback by pointing a name of its own at it, but must then send that name. */
function isForLoopback({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "");
}

/** Sends the scene as a server-sent event, and again after each change. */
async function stream(viewing: Viewing, response: ServerResponse): Promise<void> {
  const listening = new AbortController();
  response.on("close", () => {
    listening.abort();
  });
  response.writeHead(200, { ...HEADERS, "Content-Type": "text/event-stream" });
  while (!listening.signal.aborted) {
    const watcher = new Watcher();
    const bundle = await readBundle(viewing.file, viewing, (path) => watcher.add(path));
    response.write(`data: ${JSON.stringify(bundle)}\n\n`);
    await watcher.changed(listening.signal);
  }
}

export function serve(folder: string, viewing?: Viewing): RequestListener {
  const names = ["index.html", ...readdirSync(join(folder, "assets")).map((name) => `assets/${name}`)];
  const site = new Map(names.map((name) => [`/${name}`, readFileSync(join(folder, name))]));

  return (request, response) => {
    const [address = ""] = (request.url ?? "").split("?");
    const path = address === "/" ? "/index.html" : address;
    const body = site.get(path);
    if (!isForLoopback(request)) response.writeHead(403, HEADERS).end();
    else if (request.method !== "GET") response.writeHead(405, { ...HEADERS, Allow: "GET" }).end();
    else if (viewing && path === "/scene") stream(viewing, response).catch(() => response.destroy());
    else if (!body) response.writeHead(404, HEADERS).end();
    else
      response
        .writeHead(200, { ...HEADERS, "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
        .end(body);
  };
}
