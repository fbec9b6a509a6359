// Deforming the mesh of a tyre.
import { floats } from "./arrays.js";
import * as call from "./call.js";
import { float, word } from "./codec.js";
import { check } from "./errors.js";
import * as codecs from "./generated/codecs.js";
import type { DentField } from "./generated/types.js";
import { c, errorSlot } from "./module.js";
import type { Quat } from "./values.js";
import { quat, vec3 } from "./vectors.js";

/** Each array is x, y and z of every vertex, in the mesh's own axes and units. The mesh's origin is the hub. */
export interface TireMesh {
  /** Of the round tyre. */
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  /** These take the result. */
  readonly deformedPositions: Float32Array;
  readonly deformedNormals?: Float32Array;
  /** From the mesh's axes to hub axes, so the wheel's roll; none. */
  readonly rotation?: Quat;
  /** Metres in a unit of the mesh; 1. */
  readonly scale?: number;
}

/** Writes every vertex. A null field is a round tyre. In C, `keel_tire_deform_mesh`. */
export function deformTireMesh(field: DentField | null, mesh: TireMesh): void {
  const mark = call.enter();
  try {
    const layout = codecs.tireMeshLayout;
    const at = call.reserve(layout);
    const { length } = mesh.positions;
    c.keel_tire_mesh_def(at);
    word.store(at + layout.vertexCount, call.lengthOf(vec3, mesh.positions));
    if (mesh.rotation) quat.write(at + layout.rotation, mesh.rotation, null);
    if (mesh.scale !== undefined) float.write(at + layout.scale, mesh.scale, null);
    for (const name of ["normals", "deformedPositions", "deformedNormals"] as const)
      call.requireLength(name, mesh[name]?.length, length);

    const positions = call.putAll(vec3, mesh.positions, null);
    const normals = mesh.normals ? call.putAll(vec3, mesh.normals, null) : 0;
    word.store(at + layout.positions, positions);
    word.store(at + layout.deformedPositions, positions);
    word.store(at + layout.normals, normals);
    word.store(at + layout.deformedNormals, normals);
    check(c.keel_tire_deform_mesh(call.putOptional(codecs.dentField, field, null), at, errorSlot), "deformTireMesh");

    mesh.deformedPositions.set(floats(length).read(positions, null));
    if (normals) mesh.deformedNormals?.set(floats(length).read(normals, null));
  } finally {
    call.leave(mark);
  }
}
