// Reading from where Keel runs: URLs anywhere, and under Node also paths.

interface FileSystem {
  readFileSync(path: string | URL): Uint8Array<ArrayBuffer>;
  realpathSync(path: string | URL): string;
}

/** Where the loader finds files. */
export interface Place<Content> {
  read(location: string): Content | Promise<Content>;
  /** The one true name of a location, by which the loader tells whether it is within a folder. */
  resolve(location: string): string;
  /** The part of a location that other files are relative to, if that is not all of it. */
  pathOf?(location: string): string;
}

export async function bytesOf(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  if (!response.ok) throw new Error(`${response.url} gave the status ${String(response.status)}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function placeOf(location: string): Promise<Place<Uint8Array<ArrayBuffer>>> {
  const isNode = "process" in globalThis && !("location" in globalThis);
  if (!isNode || /^(https?|data|blob):/.test(location))
    return {
      read: async (url) => bytesOf(await fetch(url)),
      pathOf: (url) => url.replace(/[?#].*/s, ""),
      resolve: (url) =>
        new URL(url.replace(/[#?]/g, encodeURIComponent), isNode ? undefined : globalThis.location.href).href.replace(
          /\/$/,
          "",
        ),
    };
  // Bundlers leave a name alone that they cannot see.
  const name = "node:fs";
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as FileSystem;
  const path = (given: string) => (given.startsWith("file:") ? new URL(given) : given);
  return { read: (given) => files.readFileSync(path(given)), resolve: (given) => files.realpathSync(path(given)) };
}

export async function readBytes(location: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  return (await placeOf(String(location))).read(String(location));
}
