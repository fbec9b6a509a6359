// The files that make up a scene on disk: the one that was named, and the buffers that it names in turn.
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, normalize, relative, resolve, sep } from "node:path";
import { unescape } from "node:querystring";
import type { Bundle } from "../src/bundle.ts";
import { bufferUris } from "./buffers.ts";

export interface Permissions {
  anyPath: boolean;
  partial: boolean;
}

/** A pipe or a device would never end. */
async function readRegular(path: string): Promise<Buffer> {
  if (!(await stat(path)).isFile()) throw new Error(`${basename(path)}: it is not a regular file`);
  return readFile(path);
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

/** The loader's own rule: neither the text of a path nor a link may lead out of the folder. */
async function leadsOutside(folder: string, path: string): Promise<boolean> {
  return !isWithin(folder, path) || !isWithin(folder, await realpath(path).catch(() => path));
}

/** Reads them all, and tells `onPath` of each just before, whether or not it exists. */
export async function readBundle(
  file: string,
  permissions: Permissions,
  onPath: (path: string) => Promise<void>,
): Promise<Bundle> {
  const name = basename(file);
  try {
    await onPath(file);
    const bytes = await readRegular(file);
    const folder = await realpath(dirname(file));
    const files: [string, string][] = [[name, bytes.toString("base64")]];
    for (const uri of bufferUris(bytes)) {
      const path = resolve(folder, unescape(uri));
      if (!permissions.anyPath && (await leadsOutside(folder, path)))
        return { name, problem: `${name}: "${uri}" leads outside the file's folder; --any-path allows that` };
      await onPath(path);
      // One that is missing matters only if a collider needs it, which is for the loader to say.
      const buffer = await readRegular(path).catch(() => undefined);
      if (buffer) files.push([normalize(unescape(uri)), buffer.toString("base64")]);
    }
    return { name, files, partial: permissions.partial };
  } catch (error) {
    return { name, problem: `${name}: cannot read: ${(error as NodeJS.ErrnoException).code ?? String(error)}` };
  }
}
