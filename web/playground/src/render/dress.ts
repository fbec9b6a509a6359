// Chooses a form and a finish for each shape. A scene holds only physics, so a demo tells its shapes apart by name.
import type { Asset, BodyType, ShapeInfo } from "keel-physics";
import {
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  Matrix4,
  Quaternion,
  Vector3,
  type Vector3Like,
} from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import type { Pose } from "./axes.ts";
import { type Finish, paint } from "./finish.ts";
import { FORMS, type Part } from "./parts.ts";

export interface Wearer {
  /** The shape's name, or else its body's. */
  name: string;
  /** The body's place in the file, and the shape's in the body. */
  index: number;
  place: number;
  type: BodyType;
  shape: ShapeInfo;
  pose: Pose;
}

/** The first rule whose pattern is in a name holds. It may also give another form, or with null hide the shape. */
export type Rule = [RegExp, Outfit | null | ((wearer: Wearer) => Outfit)];
export type Outfit = Finish & { form?: BufferGeometry };

function usualFinish({ type, shape, index }: Wearer): Finish {
  if (type === "static") return { color: 0xb4b8bc, pattern: "grid", gloss: 0.1 };
  if (type === "kinematic") return { color: 0x3fb0a8, pattern: "grid" };
  return { color: paint(index), pattern: shape.kind === "sphere" ? "band" : "plain", gloss: 0.55 };
}

function surfaceOf(asset: Asset, isSmooth: boolean): BufferGeometry {
  const facets = new BufferGeometry().setAttribute("position", new BufferAttribute(asset.getTriangles(), 3));
  const surface = isSmooth ? mergeVertices(facets) : facets;
  surface.computeVertexNormals();
  return surface;
}

export class Wardrobe {
  readonly #rules: Rule[];
  /** Shapes that share a form are drawn together. */
  readonly #forms = new Map<unknown, BufferGeometry>();

  constructor(rules: Rule[]) {
    this.#rules = rules;
  }

  dress(wearer: Wearer): Part[] {
    const [, rule = usualFinish] = this.#rules.find(([pattern]) => pattern.test(wearer.name)) ?? [];
    if (rule === null) return [];
    const finish: Outfit = typeof rule === "function" ? rule(wearer) : rule;
    const { position, rotation } = wearer.shape.def;
    const [form, size] = this.#formOf(wearer.shape);
    const local = new Matrix4().compose(
      new Vector3().copy(position),
      new Quaternion().copy(rotation),
      new Vector3().copy(size),
    );
    return [{ form: finish.form ?? form, finish, pose: wearer.pose, local }];
  }

  #formOf({ kind, size, asset, scale }: ShapeInfo): [BufferGeometry, Vector3Like] {
    if (asset) return [this.#shared(asset, () => surfaceOf(asset, kind === "heightField")), scale];
    if (kind === "box") return [FORMS.box, size];
    if (kind === "cylinder") return [FORMS.cylinder, size];
    if (kind === "sphere") return [size.x > 5 ? FORMS.globe : FORMS.sphere, size];
    const middle = Math.max(0, size.y / size.x - 1);
    return [this.#shared(middle.toFixed(2), () => new CapsuleGeometry(0.5, middle, 6, 20)), { ...size, y: size.x }];
  }

  #shared(key: unknown, make: () => BufferGeometry): BufferGeometry {
    const form = this.#forms.get(key) ?? make();
    this.#forms.set(key, form);
    return form;
  }
}
