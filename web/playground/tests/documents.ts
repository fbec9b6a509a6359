// Small files of a user's own.

export function fallingBall(name: string, height: number): string {
  return JSON.stringify({ keel: 1, bodies: [{ name, position: [0, height, 0], shapes: [{ sphere: 0.5 }] }] });
}

/** The corners of a tetrahedron. Its centre of mass is a quarter of the way along each edge from the first. */
export function corners(edge: number): Buffer {
  return Buffer.from(new Float32Array([0, 0, 0, edge, 0, 0, 0, edge, 0, 0, 0, edge]).buffer);
}

/** A body named "wedge", which is the hull of the corners in a buffer. */
export function wedge(uri: string): string {
  const physics = { motion: {}, collider: { geometry: { mesh: 0, convexHull: true } } };
  return JSON.stringify({
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_physics_rigid_bodies"],
    nodes: [{ name: "wedge", extensions: { KHR_physics_rigid_bodies: physics } }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5 }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 4, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 48 }],
    buffers: [{ uri, byteLength: 48 }],
  });
}

export function asGlb(json: string): Buffer {
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  return Buffer.concat([
    Buffer.from(new Uint32Array([0x46546c67, 2, 20 + text.length, text.length, 0x4e4f534a]).buffer),
    text,
  ]);
}
