// Loading a scene from a URL or a path.
import { parseScene, type Scene } from "./generated/api.js";
import type { SceneOptions } from "./generated/types.js";
import { readBytes } from "./module.js";
import type { Settings } from "./values.js";

/** Reads a scene, glTF or GLB from a URL, or under Node from a path. */
export async function loadScene(location: string | URL, options?: Settings<SceneOptions>): Promise<Scene> {
  return parseScene(await readBytes(location), String(location), options);
}
