import { avalanche } from "./avalanche.ts";
import { forces } from "./forces.ts";
import { habitat } from "./habitat.ts";
import { harbour } from "./harbour.ts";
import { planet } from "./planet.ts";
import { ship } from "./ship.ts";
import { truck } from "./truck.ts";

export const DEMOS = [ship, harbour, truck, planet, habitat, avalanche, forces] as const;
