// The one thing that the playground reads in a glTF file itself: which other files the loader will want with it.

const GLB_MAGIC = 0x46546c67;
const GLB_TEXT_OFFSET = 20;

interface Document {
  buffers: { uri?: unknown }[];
}

const wordsOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A GLB file has a header before its JSON, and may have a chunk of data after it. */
function split(bytes: Uint8Array): { header?: Uint8Array; document: Document; rest?: Uint8Array } {
  const read = (text: Uint8Array) => JSON.parse(new TextDecoder().decode(text)) as Document;
  if (wordsOf(bytes).getUint32(0, true) !== GLB_MAGIC) return { document: read(bytes) };
  const end = GLB_TEXT_OFFSET + wordsOf(bytes).getUint32(12, true);
  return {
    header: bytes.subarray(0, GLB_TEXT_OFFSET),
    document: read(bytes.subarray(GLB_TEXT_OFFSET, end)),
    rest: bytes.subarray(end),
  };
}

/** The URIs of the buffers that are files. A document that makes no sense has none, and the loader will say why. */
export function bufferUris(bytes: Uint8Array): string[] {
  try {
    const uris = split(bytes)
      .document.buffers.map(({ uri }) => uri)
      .filter((uri) => typeof uri === "string");
    return [...new Set(uris)].filter((uri) => !/^([a-z\d+.-]*:|\/\/)/i.test(uri));
  } catch {
    return [];
  }
}

/** The path that a URI stands for. A percent sign that starts no escape stands for itself. */
export function decodeUri(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("%"), (digits) => parseInt(digits, 16))),
  );
}

function dataUri(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += 8192) pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  return `data:application/octet-stream;base64,${btoa(pieces.join(""))}`;
}

/** The same file with those buffers inside it, since the loader has no disk to find them on. */
export function embedBuffers(bytes: Uint8Array, buffers: ReadonlyMap<unknown, Uint8Array>): Uint8Array {
  const { header, document, rest } = split(bytes);
  for (const entry of document.buffers) {
    const buffer = buffers.get(entry.uri);
    if (buffer) entry.uri = dataUri(buffer);
  }
  const text = new TextEncoder().encode(JSON.stringify(document));
  if (!header || !rest) return text;

  const padded = 4 * Math.ceil(text.length / 4);
  const glb = new Uint8Array(GLB_TEXT_OFFSET + padded + rest.length).fill(0x20);
  glb.set(header);
  glb.set(text, GLB_TEXT_OFFSET);
  glb.set(rest, GLB_TEXT_OFFSET + padded);
  wordsOf(glb).setUint32(8, glb.length, true);
  wordsOf(glb).setUint32(12, padded, true);
  return glb;
}
