// Debug drawing in the form that a renderer wants.
import * as call from "./call.js";
import { uint32 } from "./codec.js";
import { check } from "./errors.js";
import type { World } from "./generated/api.js";
import * as codecs from "./generated/codecs.js";
import type { DrawDef } from "./generated/types.js";
import { c, view } from "./module.js";
import type { Settings } from "./values.js";

/** The lines of `World.draw` in typed arrays, which are replaced only when they have to grow. */
export class Lines {
  /** How many lines the arrays hold. Each is two vertices. */
  count = 0;
  /** x, y and z of each vertex. */
  positions = new Float32Array();
  /** Red, green and blue of each vertex, from 0 to 1, in sRGB. */
  colors = new Float32Array();

  draw(world: World, def?: Settings<DrawDef>): this {
    const mark = call.enter();
    try {
      const [defAt, totalAt] = [call.putOptional(codecs.drawDef, def, world), call.reserve(uint32)];
      const write = (items: number, capacity: number) => {
        check(c.keel_world_draw(world.pointer, defAt, items, capacity, totalAt), "Lines.draw");
        return uint32.read(totalAt, null);
      };
      this.#unpack(...call.list(codecs.line, write, this.positions.length / 6));
      return this;
    } finally {
      call.leave(mark);
    }
  }

  #unpack(items: number, count: number): void {
    this.count = count;
    if (6 * count > this.positions.length) {
      this.positions = new Float32Array(12 * count);
      this.colors = new Float32Array(12 * count);
    }
    const colorOffset = codecs.line.offsetOf("color");
    for (let line = 0, at = items; line < count; line++, at += codecs.line.size)
      for (let i = 0; i < 6; i++) {
        this.positions[6 * line + i] = view.getFloat64(at + 8 * i, true);
        this.colors[6 * line + i] = view.getUint8(at + colorOffset + 2 - (i % 3)) / 255;
      }
  }
}
