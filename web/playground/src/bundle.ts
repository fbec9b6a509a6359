/** What the server of `keel view` sends each time that the file changes. Paths are from its folder, and bytes are in base64. */
export type Bundle =
  { name: string; files: [path: string, bytes: string][]; partial: boolean } | { name: string; problem: string };
