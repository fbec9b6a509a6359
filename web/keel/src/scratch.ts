// Memory for the arguments and results of one call. It is a stack, since a callback may make calls of its own.
import { c, errorSlot, view } from "./module.js";

const SIZE = 1 << 18;
const MOST = 2 ** 31 - 1;

let base = 0;
let top = 0;
const overflow: { mark: number; address: number }[] = [];
let deferred: { exception: unknown; mark: number } | undefined;

export function allocate(size: number): number {
  const address = size <= MOST ? c.malloc(Math.max(size, 1)) : 0;
  if (!address) throw new RangeError(`Keel's module has no room for ${String(size)} more bytes`);
  return address;
}

export function clearError(): void {
  view.setUint32(errorSlot, 0, true);
}

/** Starts a call, and returns what to give to `leave`. */
export function enter(): number {
  base ||= allocate(SIZE);
  clearError();
  top += 8;
  return top - 8;
}

/** Takes bytes that last until the call ends. */
export function take(size: number): number {
  if (top + size <= SIZE) {
    const address = base + top;
    top += (size + 7) & ~7;
    return address;
  }
  const address = allocate(size);
  overflow.push({ mark: top, address });
  return address;
}

/** An exception must not unwind through C. This keeps the first until the call that is now running ends. */
export function defer(exception: unknown): void {
  deferred ??= { exception, mark: top };
}

export function leave(mark: number): void {
  top = mark;
  for (let last = overflow.at(-1); last && last.mark > mark; last = overflow.at(-1)) {
    c.free(last.address);
    overflow.pop();
  }
  if (!deferred || deferred.mark <= mark) return;
  const { exception } = deferred;
  deferred = undefined;
  throw exception;
}
