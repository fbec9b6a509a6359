// Loading a scene whose files have to be fetched. The loader in C cannot wait, so it is run until it lacks no file.
import * as call from "./call.js";
import { putBytes, text, word } from "./codec.js";
import { created, KeelError } from "./errors.js";
import { Scene } from "./generated/api.js";
import * as codecs from "./generated/codecs.js";
import type { SceneOptions } from "./generated/types.js";
import { c, callbacks, errorSlot } from "./module.js";
import { type Place, placeOf } from "./read.js";
import type { Bytes, Settings } from "./values.js";

/** Gives the bytes of a file, or throws. */
export type Reader = (path: string) => Bytes | Promise<Bytes>;

/** A relative path keeps one dot in front, so that it is within the folder ".". */
function placeFor(read: Reader): Place<Bytes> {
  return {
    read: (path) => read(path.replace(/^\.\//, "")),
    resolve(path) {
      const parts: string[] = [];
      for (const part of path.split("/"))
        if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
        else if (part && part !== ".") parts.push(part);
      return [path.startsWith("/") ? "" : ".", ...parts].join("/") || "/";
    },
  };
}

/** Gives the scene, or the path of a file that it needs and `files` lacks. */
function attempt(
  source: string,
  options: Settings<SceneOptions> | undefined,
  place: Place<Bytes>,
  files: Map<string, Bytes>,
): Scene | string {
  let wanted: string | undefined;
  callbacks.resolve_path = (at: number) => {
    try {
      return text.lower(place.resolve(text.lift(at, null)));
    } catch {
      return 0;
    }
  };
  callbacks.read_file = (at: number, size: number, identity: number) => {
    const path = text.lift(at, null);
    const bytes = files.get(path);
    if (bytes === undefined) {
      wanted ??= path;
      return 0;
    }
    const [address, length] = putBytes(bytes);
    word.store(size, length);
    word.store(identity, [...files.keys()].indexOf(path));
    return address;
  };
  const mark = call.enter();
  try {
    const scene = c.keel_scene_load_with(
      text.lower(source),
      call.putOptional(codecs.sceneOptions, options, null),
      errorSlot,
    );
    return !scene && wanted !== undefined ? wanted : Scene.adopt(created(scene, "loadScene"));
  } finally {
    callbacks.resolve_path = callbacks.read_file = undefined;
    call.leave(mark);
  }
}

/**
 * Reads a scene, a GLB, or a glTF and the buffers beside it: from a URL, under Node from a path, or by way of `read`
 * from anywhere, such as files that were dropped on a page. In C, `keel_scene_load_with`.
 */
export async function loadScene(
  location: string | URL,
  options?: Settings<SceneOptions>,
  read?: Reader,
): Promise<Scene> {
  const given = String(location);
  const place = read ? placeFor(read) : await placeOf(given);
  const source = place.pathOf?.(given) ?? given;
  const files = new Map<string, Bytes>();
  for (let next: Scene | string = source; ; next = attempt(source, options, place, files)) {
    if (typeof next !== "string") return next;
    try {
      // A reader that only looks in a map gives nothing for a file that it lacks, which would be asked for without end.
      const bytes = (await place.read(next === source ? given : next)) as Bytes | null | undefined;
      if (bytes === undefined || bytes === null) throw new Error("the reader gave nothing for it");
      files.set(next, bytes);
    } catch (cause) {
      throw new KeelError(
        "fileError",
        `${next}: cannot read: ${cause instanceof Error ? cause.message : String(cause)}`,
      );
    }
  }
}
