// `keel run` under Node, on Keel's npm package or a peer's, with as much of the trace as bench/compare.py reads.
import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Unsupported } from "./scene.js";

const ENGINES = new Map([
  ["keel", () => import("./keel.js")],
  ["rapier", () => import("./rapier.js")],
  ["jolt", () => import("./jolt.js")],
]);

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    engine: { type: "string", default: "keel" },
    steps: { type: "string" },
    every: { type: "string", default: "1" },
    threads: { type: "string", default: "1" },
    trace: { type: "string" },
    timing: { type: "string" },
  },
});

async function run(): Promise<void> {
  const [load, file, steps] = [ENGINES.get(flags.engine), positionals[1], Number(flags.steps)];
  if (!load || !file || !steps)
    throw new Error("usage: run run FILE --steps N --engine keel|rapier|jolt [--trace -] [--every K] [--timing FILE]");
  if (flags.threads !== "1") throw new Unsupported("threads");
  const simulation = await (await load()).simulate(readFileSync(file, "utf8"));
  const trace = (step: number) => {
    if (flags.trace) console.log(JSON.stringify({ step, bodies: simulation.trace() }));
  };

  const times: number[] = [];
  trace(0);
  for (let done = 1; done <= steps; done++) {
    const start = performance.now();
    simulation.step(done - 1);
    if (done > 1) times.push(performance.now() - start);
    if (done % Number(flags.every) === 0 || done === steps) trace(done);
  }
  const timing = {
    mean_ms: times.reduce((sum, time) => sum + time / times.length, 0),
    worst_ms: Math.max(0, ...times),
  };
  if (flags.timing) writeFileSync(flags.timing, JSON.stringify(timing));
}

await run().catch((error: unknown) => {
  const message = error instanceof Error ? error.message : String(error);
  console.error(error instanceof Unsupported ? `not supported here: ${message}` : message);
  process.exitCode = error instanceof Unsupported ? 3 : 2;
});
