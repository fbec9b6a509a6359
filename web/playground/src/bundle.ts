/** What the server of `keel view` sends each time that the file changes. Bytes are in base64. */
export type Bundle =
  | { name: string; bytes: string; buffers: [uri: string, bytes: string][]; partial: boolean }
  | { name: string; problem: string };
