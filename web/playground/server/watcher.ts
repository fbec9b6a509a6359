// Tells when files have changed. It polls, which also sees an editor replace a file, and works on any file system.
import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

const INTERVAL_MS = 150;

async function stampOf(path: string): Promise<string> {
  const status = await stat(path, { bigint: true }).catch(() => undefined);
  return status ? [status.ino, status.size, status.mtimeNs, status.ctimeNs].join() : "missing";
}

export class Watcher {
  readonly #stamps = new Map<string, string>();

  /** Call it before reading the file, so that no change can fall between the two. */
  async add(path: string): Promise<void> {
    this.#stamps.set(path, await stampOf(path));
  }

  /** Waits until a file has changed and then all have been left alone for a moment, or until `signal` aborts. */
  async changed(signal: AbortSignal): Promise<void> {
    for (let hasChanged = false; !signal.aborted;) {
      await sleep(INTERVAL_MS);
      const before = [...this.#stamps.values()].join();
      for (const path of this.#stamps.keys()) await this.add(path);
      if ([...this.#stamps.values()].join() !== before) hasChanged = true;
      else if (hasChanged) return;
    }
  }
}
