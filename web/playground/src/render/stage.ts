// The renderer, the sky and the light.
import {
  AmbientLight,
  DepthTexture,
  DirectionalLight,
  Fog,
  Group,
  InstancedMesh,
  Line,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  NeutralToneMapping,
  type Object3D,
  PMREMGenerator,
  Points,
  Quaternion,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { Rig } from "./rig.ts";
import { NOON, Sky, type Weather } from "./sky.ts";

/** The layer of what is solid. Water looks at how far behind it that is. */
export const SOLID = 1;

const SHADOW_TEXELS = 2048;
const ORIGIN_GRID = 64; // m

export class Stage {
  readonly rig = new Rig();
  /** The point of the world that is drawn at zero. It keeps near the camera, since a graphics card has only floats. */
  readonly origin = new Vector3();
  /** What a demo shows, in the world's own coordinates. */
  readonly props = new Group();
  readonly solidDepth = new DepthTexture(1, 1);
  readonly pixels = new Vector2();
  needsSolidDepth = false;

  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #sky = new Sky();
  readonly #sun = new DirectionalLight(0xffffff, 3.1);
  readonly #fill = new AmbientLight();
  readonly #toSun = new Vector3();
  readonly #haze = new Fog(0);
  readonly #depthTarget = new WebGLRenderTarget(1, 1, { depthTexture: this.solidDepth });
  readonly #depthOnly = new MeshBasicMaterial({ colorWrite: false, fog: false });
  #surroundings?: WebGLRenderTarget;
  /** The weather that is wanted, and the one that the lights are set for. */
  #weather = NOON;
  #lit: Weather | undefined;
  /** Freed only once what replaces them has been drawn, so that their shaders need not be compiled again. */
  readonly #retired: Object3D[] = [];

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, powerPreference: "high-performance" });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.#sun.shadow.radius = 2;
    this.#scene.fog = this.#haze;
    this.#scene.add(this.props, this.rig.camera, this.#sun, this.#sun.target, this.#fill);
    canvas.addEventListener("webglcontextrestored", () => {
      location.reload();
    });
  }

  reset(weather: Weather): void {
    this.#retired.push(...this.props.children);
    this.props.clear();
    this.needsSolidDepth = false;
    this.#weather = weather;
  }

  /** Brings the camera and the origin up to date, which must come before anything is placed. */
  aim(seconds: number): void {
    const { camera, target } = this.rig;
    camera.aspect = this.canvas.clientWidth / Math.max(1, this.canvas.clientHeight);
    camera.fov = (this.rig.shot.fieldOfView ?? 45) + (camera.aspect < 1 ? 25 : 0);
    this.rig.update(seconds);
    this.origin.copy(target).divideScalar(ORIGIN_GRID).round().multiplyScalar(ORIGIN_GRID);
    this.#scene.position.copy(this.origin).negate();
    camera.updateWorldMatrix(true, false);
  }

  draw(): void {
    const renderer = this.#renderer;
    const { camera, shot } = this.rig;
    if (this.#lit !== this.#weather) this.#light(this.#weather);
    this.#fitCanvas();
    this.#fitShadow();
    this.#haze.near = this.#weather.space ? camera.far : 40 + 1.5 * shot.distance;
    this.#haze.far = this.#weather.space ? 2 * camera.far : 600 + 8 * shot.distance;

    if (this.needsSolidDepth) {
      this.#depthTarget.setSize(this.pixels.x, this.pixels.y);
      this.#scene.overrideMaterial = this.#depthOnly;
      camera.layers.set(SOLID);
      renderer.setRenderTarget(this.#depthTarget);
      renderer.render(this.#scene, camera);
      renderer.setRenderTarget(null);
      camera.layers.set(0);
      this.#scene.overrideMaterial = null;
    }
    renderer.shadowMap.needsUpdate = true;
    renderer.render(this.#scene, camera);
    for (const prop of this.#retired.splice(0)) prop.traverse(dispose);
  }

  #light(weather: Weather): void {
    this.#sky.weather = weather;
    const generator = new PMREMGenerator(this.#renderer);
    this.#surroundings?.dispose();
    this.#surroundings = generator.fromScene(new Scene().add(this.#sky), 0, 0.1, 10, { size: 64 });
    generator.dispose();
    this.#scene.add(this.#sky);
    this.#scene.environment = this.#surroundings.texture;
    this.#scene.environmentIntensity = 0.6;
    this.#sun.color.set(weather.sun);
    this.#toSun.set(...weather.toSun).normalize();
    this.#fill.color.set(weather.fill);
    this.#haze.color.set(weather.horizon);
    this.#lit = weather;
  }

  #fitCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const wanted = new Vector2(clientWidth || 1, clientHeight || 1)
      .multiplyScalar(Math.min(devicePixelRatio, 1.5))
      .ceil();
    if (!wanted.equals(this.pixels)) this.#renderer.setSize(wanted.x, wanted.y, false);
    this.pixels.copy(wanted);
  }

  // The shadow map covers what is round the target, and moves by whole texels so that edges do not crawl.
  #fitShadow(): void {
    const { shadow, position, target } = this.#sun;
    const reach = 4 + (this.rig.shot.shadowReach ?? 1.3) * this.rig.shot.distance;
    const texel = (2 * reach) / SHADOW_TEXELS;
    const toSun = this.#weather.sunTurns ? this.#toSun.clone().applyQuaternion(this.rig.axes) : this.#toSun;
    const axes = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(toSun, new Vector3(), shadow.camera.up));
    target.position.copy(this.rig.target).applyQuaternion(axes.clone().invert());
    target.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(axes);
    position.copy(target.position).addScaledVector(toSun, 2 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * texel;
    shadow.bias = -0.0004;
  }
}

function dispose(object: Object3D): void {
  if (!(object instanceof Mesh || object instanceof Line || object instanceof Points)) return;
  const { geometry, material } = object as Mesh;
  geometry.dispose();
  for (const each of [material].flat()) each.dispose();
  if (object instanceof InstancedMesh) object.dispose();
}
