// Where scenes come from: the examples, the user's disk, and the server of `keel view`.
import { loadScene, type Reader, type Scene } from "keel-physics";
import type { Bundle } from "./bundle.ts";

export interface Source {
  name: string;
  scene: Scene;
}

/** `read` knows only the files that the page was given, so the loader need not keep it within a folder. */
async function load(name: string, skipUnsupported: boolean, read: Reader): Promise<Source> {
  return { name, scene: await loadScene(name, { skipUnsupported, allowOutsidePaths: true }, read) };
}

const lastPart = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const addresses = import.meta.glob<string>("../../../examples/scenes/*.{json,glb}", {
  eager: true,
  query: "?url",
  import: "default",
});

/** The address of each example scene, by the name of its file. */
export const EXAMPLES = new Map(Object.entries(addresses).map(([path, address]) => [lastPart(path), address]));

export function fetchExample(name: string): Promise<Source> {
  return load(name, false, async (path) => {
    const address = EXAMPLES.get(path);
    if (!address) throw new Error("there is no such example");
    const response = await fetch(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
  });
}

/** One of the files is the scene, and any others are its buffers. */
export function readFiles(files: File[]): Promise<Source> {
  const scene = files.find(({ name }) => /\.(json|gltf|glb)$/i.test(name)) ?? files[0];
  return load(scene?.name ?? "", true, (path) => {
    const file = files.find(({ name }) => name === lastPart(path));
    if (!file) throw new Error("a glTF file's buffers must be dropped or picked along with it");
    return file.arrayBuffer();
  });
}

export async function unbundle(bundle: Bundle): Promise<Source> {
  if ("problem" in bundle) throw new Error(bundle.problem);
  const files = new Map(bundle.files);
  return load(bundle.name, bundle.partial, (path) => {
    const text = files.get(path);
    if (text === undefined) throw new Error("it is missing, or is not a file that may be read");
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  });
}
