// Where scenes come from: the examples, the user's disk, and the server of `keel view`.
import { KeelError, parseScene, type Scene } from "keel-physics";
import { bufferUris, decodeUri, embedBuffers } from "./buffers.ts";
import type { Bundle } from "./bundle.ts";

export interface Source {
  name: string;
  bytes: Uint8Array;
  /** A glTF file's buffers, by their URIs. */
  buffers?: Map<string, Uint8Array>;
  /** Whether to skip glTF physics that Keel cannot do. */
  partial?: boolean;
}

export function parse({ name, bytes, buffers = new Map(), partial = false }: Source): Scene {
  try {
    return parseScene(buffers.size ? embedBuffers(bytes, buffers) : bytes, name, { skipUnsupported: partial });
  } catch (cause) {
    if (!(cause instanceof KeelError && cause.status === "fileError")) throw cause;
    const missing = bufferUris(bytes).filter((uri) => !buffers.has(uri));
    throw new Error(`${name}: its buffers must come with it, and these are missing: ${missing.join(", ")}`, { cause });
  }
}

const lastPart = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const addresses = import.meta.glob<string>("../../../examples/scenes/*.{json,glb}", {
  eager: true,
  query: "?url",
  import: "default",
});

/** The address of each example scene, by the name of its file. */
export const EXAMPLES = new Map(Object.entries(addresses).map(([path, address]) => [lastPart(path), address]));

export async function fetchExample(name: string): Promise<Source> {
  const address = EXAMPLES.get(name);
  if (!address) throw new Error(`there is no example named "${name}"`);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${name}: cannot fetch it: ${response.status} ${response.statusText}`);
  return { name, bytes: new Uint8Array(await response.arrayBuffer()) };
}

/** One of the files is the scene, and any others are its buffers. */
export async function readFiles(files: File[]): Promise<Source> {
  const read = async (file: File) => new Uint8Array(await file.arrayBuffer());
  const scene = files.find(({ name }) => /\.(json|gltf|glb)$/i.test(name)) ?? files[0];
  if (!scene) throw new Error("that is not a file");
  const bytes = await read(scene);
  const buffers = new Map<string, Uint8Array>();
  for (const uri of bufferUris(bytes)) {
    const file = files.find(({ name }) => name === lastPart(decodeUri(uri)));
    if (file) buffers.set(uri, await read(file));
  }
  return { name: scene.name, bytes, buffers, partial: true };
}

export function unbundle(bundle: Bundle): Source {
  if ("problem" in bundle) throw new Error(bundle.problem);
  const decode = (text: string) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const buffers = new Map(bundle.buffers.map(([uri, text]) => [uri, decode(text)]));
  return { name: bundle.name, bytes: decode(bundle.bytes), buffers, partial: bundle.partial };
}
