// The codec of a struct, from those of its fields.
import { type Codec, refuse } from "./codec.js";
import type { Owner } from "./objects.js";

type Field = readonly [offset: number, codec: Codec<unknown, never>];

interface Hooks<In> {
  start?: (at: number, value: In, owner: Owner | null) => void;
  /** Runs once the fields are written. */
  finish?: (at: number, value: In) => void;
}

export interface Struct<Out, In> extends Codec<Out, In> {
  offsetOf(field: keyof Out): number;
}

export function struct<Out, In extends object>(
  name: string,
  size: number,
  fields: Record<keyof Out & string, Field>,
  { start, finish }: Hooks<In> = {},
): Struct<Out, In> {
  const byName = new Map<string, Field>(Object.entries(fields));

  function writeFields(at: number, value: Record<string, unknown>, owner: Owner | null): void {
    for (const key in value) {
      const field = byName.get(key);
      if (!field) throw new TypeError(`a ${name} has no "${key}", only "${[...byName.keys()].join('", "')}"`);
      try {
        if (value[key] !== undefined) field[1].write(at + field[0], value[key] as never, owner);
      } catch (error) {
        throw error instanceof TypeError ? new TypeError(`${key}: ${error.message}`) : error;
      }
    }
  }

  return {
    size,
    start,
    offsetOf: (field) => fields[field as keyof Out & string][0],
    read(at, owner) {
      const value: Record<string, unknown> = {};
      for (const [key, [offset, codec]] of byName) value[key] = codec.read(at + offset, owner);
      return value as Out;
    },
    write(at, value, owner) {
      if (typeof value !== "object" || !(value as unknown)) refuse(value, `a ${name}`);
      writeFields(at, value as Record<string, unknown>, owner);
      finish?.(at, value);
    },
  };
}
