// The C functions themselves, for what the classes make too slow. They check no more than C does.
export type { Functions } from "./generated/functions.js";
export { c, view } from "./module.js";
