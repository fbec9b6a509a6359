// The one thing that the server reads in a glTF file: which other files it must let the page's loader have.

const GLB_TEXT_OFFSET = 20;

function textOf(bytes: Buffer): string {
  const isGlb = bytes.toString("latin1", 0, 4) === "glTF";
  return new TextDecoder().decode(
    isGlb ? bytes.subarray(GLB_TEXT_OFFSET, GLB_TEXT_OFFSET + bytes.readUInt32LE(12)) : bytes,
  );
}

/** The URIs of the buffers that are files. A document that makes no sense has none, and the loader will say why. */
export function bufferUris(bytes: Buffer): string[] {
  try {
    const { buffers } = JSON.parse(textOf(bytes)) as { buffers: { uri?: unknown }[] };
    const uris = buffers.map(({ uri }) => uri).filter((uri) => typeof uri === "string");
    return [...new Set(uris)].filter((uri) => !/^([a-z\d+.-]*:|\/\/)/i.test(uri));
  } catch {
    return [];
  }
}
