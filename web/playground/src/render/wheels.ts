// Draws vehicles' wheels, with tyres that Keel presses onto whatever they stand on.
import {
  type Body,
  createTireSystem,
  deformTireMesh,
  type DentField,
  tireProfile,
  type TireHost,
  type Tires,
  type WheelDef,
} from "keel-physics";
import { BufferGeometry, Group, Mesh, MeshStandardMaterial, Quaternion, Vector3 } from "three";
import type { Simulation } from "../simulation.ts";
import { Pose, X } from "./axes.ts";
import type { Finish } from "./finish.ts";
import { FORMS, type Part, placed } from "./parts.ts";
import { tireGeometry } from "./tire.ts";

const STEEL: Finish = { color: 0xe6e8ea, gloss: 0.7 };
const DARK: Finish = { color: 0x23272e, gloss: 0.4 };
const HOLES = 6;

class Wheel extends Mesh<BufferGeometry, MeshStandardMaterial> {
  readonly pose = new Pose();
  readonly parts: Part[];
  readonly #round: BufferGeometry;
  #dented: BufferGeometry | undefined;

  constructor({ width, tire: { rimRadius } }: WheelDef, round: BufferGeometry, rubber: MeshStandardMaterial) {
    super(round, rubber);
    this.#round = round;
    this.name = "tire";
    this.castShadow = this.receiveShadow = true;
    const disc = (finish: Finish, radius: number, length: number, offset = 0, angle = 0): Part => ({
      form: FORMS.cylinder,
      finish,
      pose: this.pose,
      local: placed(
        [0, offset * Math.cos(angle), offset * Math.sin(angle)],
        [2 * radius, length * width, 2 * radius],
        [0, 0, Math.PI / 2],
      ),
    });
    const holes = Array.from({ length: HOLES }, (_, hole) =>
      disc(DARK, 0.17 * rimRadius, 0.9, 0.62 * rimRadius, (2 * Math.PI * hole) / HOLES),
    );
    this.parts = [disc(STEEL, 1.03 * rimRadius, 0.88), disc(DARK, 0.26 * rimRadius, 1.02), ...holes];
  }

  show(field: DentField | undefined, rollAngle: number): void {
    this.position.copy(this.pose.position);
    this.quaternion.copy(this.pose.rotation);
    this.geometry = field ? (this.#dented ??= this.#round.clone()) : this.#round;
    if (!field) return;
    const numbers = (geometry: BufferGeometry, name: string) => geometry.getAttribute(name).array as Float32Array;
    deformTireMesh(field, {
      positions: numbers(this.#round, "position"),
      normals: numbers(this.#round, "normal"),
      deformedPositions: numbers(this.geometry, "position"),
      deformedNormals: numbers(this.geometry, "normal"),
      rotation: new Quaternion().setFromAxisAngle(X, rollAngle),
    });
    for (const name of ["position", "normal"]) this.geometry.getAttribute(name).needsUpdate = true;
  }

  free(): void {
    this.#round.dispose();
    this.#dented?.dispose();
  }
}

export class Wheels extends Group {
  readonly #system = createTireSystem();
  readonly #vehicles: { body: Body; pose: Pose; tires: Tires; wheels: Wheel[] }[] = [];

  constructor({ world, bodies }: Simulation, poseOf: (body: Body) => Pose) {
    super();
    let ownerHost: TireHost | undefined;
    const rubber = new MeshStandardMaterial({ vertexColors: true, roughness: 0.62 });
    const rounds = new Map<string, BufferGeometry>();
    for (const body of bodies.filter((each) => each.vehicle.exists())) {
      const wheels = body.vehicle.getWheelDefs().map((def) => {
        const size = [def.radius, def.width, def.tire.rimRadius] as const;
        const round = rounds.get(size.join()) ?? tireGeometry(...size);
        rounds.set(size.join(), round);
        return new Wheel(def, round, rubber);
      });
      ownerHost ??= this.#system.createTireHost(world.vehicleTireHost());
      const tires = this.#system.createTires({ owner: body.value, ownerHost, profile: tireProfile() });
      this.#vehicles.push({ body, pose: poseOf(body), tires, wheels });
      this.add(...wheels);
    }
  }

  /** The rims. */
  get parts(): Part[] {
    return this.#vehicles.flatMap(({ wheels }) => wheels.flatMap((wheel) => wheel.parts));
  }

  update(viewer: Vector3, seconds: number): void {
    this.#system.rank([{ position: viewer, zoom: 1 }]);
    this.#system.tick(seconds);
    for (const { body, pose, tires, wheels } of this.#vehicles) {
      // A wheel's state is of the end of the step, so it is put in the body's axes, which are drawn part of the way there.
      const state = body.getState();
      const toBody = new Quaternion().copy(state.rotation).invert();
      const looks = tires.getWheels();
      body.vehicle.getWheels().forEach(({ position, rotation, deflection, rollAngle }, index) => {
        const hub = new Vector3().subVectors(position, state.position).applyQuaternion(toBody);
        const wheel = wheels[index];
        wheel?.pose.position.copy(pose.point([hub.x, hub.y + deflection + (looks[index]?.look.offset ?? 0), hub.z]));
        wheel?.pose.rotation.copy(rotation).premultiply(toBody).premultiply(pose.rotation);
        wheel?.show(tires.getDeformer(index)?.field, rollAngle);
      });
    }
  }

  free(): void {
    for (const { wheels } of this.#vehicles) for (const wheel of wheels) wheel.free();
    this.#system.destroy();
  }
}
