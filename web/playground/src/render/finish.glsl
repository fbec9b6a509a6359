// Patterns on surfaces, measured in metres so that a shape of any size has planks and plates of the same width.
uniform int pattern;
uniform bool isBox;
uniform float glow;
varying vec3 vPoint, vFacing, vHalf;

struct Detail {
  vec3 color;
  float height; // m
};

// 1 within `width` of a multiple of `period`. It fades out where a pixel is too wide to show it.
float lines(float along, float period, float width) {
  float apart = abs(fract(along / period + 0.5) - 0.5) * period, pixel = fwidth(along);
  return (1.0 - smoothstep(width - pixel, width + pixel, apart)) * min(1.0, 1.5 * width / (pixel + 1e-9));
}

float lattice(vec2 along, float period, float width) {
  return max(lines(along.x, period, width), lines(along.y, period, width));
}

// The two parts of a vector that lie along the face, with the upright one last.
vec2 alongFace(vec3 vector) {
  vec3 facing = abs(vFacing);
  return facing.y >= max(facing.x, facing.z) ? vector.zx : facing.x > facing.z ? vector.zy : vector.xy;
}

Detail detailOf(vec3 color) {
  vec2 along = alongFace(vPoint), room = alongFace(vHalf) - abs(along);
  float inset = isBox ? min(room.x, room.y) : 1e3, least = min(vHalf.x, min(vHalf.y, vHalf.z));
  float pixel = length(fwidth(vPoint)), height = 0.0;

  if (pattern == CRATE) {
    vec2 reach = alongFace(vHalf);
    float rail = 0.26 * least, brace = abs(along.x * reach.y - along.y * reach.x) / length(reach) + 0.5 * rail;
    float panel = smoothstep(rail, 1.12 * rail + pixel, min(inset, brace));
    float shade = 1.0 - smoothstep(rail, 1.7 * rail, min(inset, brace));
    color *= 1.0 - panel * (0.25 + 0.4 * shade + 0.35 * lines(along.y, 0.4 * least, 0.012 * least));
    color *= 0.88 + 0.24 * noise(vec3(along * vec2(2.0, 22.0), 0.0));
    height = -0.02 * least * panel;
  } else if (pattern == PLANKS) {
    float plank = floor(along.y / 0.3), gap = lines(along.y, 0.3, 0.012);
    color *= (0.75 + 0.3 * hash(vec3(plank, floor(along.x / 3.0 + 0.37 * plank), 0.0))) * (1.0 - 0.7 * gap);
    color *= 0.9 + 0.2 * noise(vec3(along * vec2(1.0, 18.0), plank));
  } else if (pattern == PLATES) {
    color *= (0.86 + 0.2 * hash(vec3(floor(along / 2.0), 1.0))) * (1.0 - 0.6 * lattice(along, 2.0, 0.022));
    color *= 0.92 + 0.16 * billows(1.2 * vPoint, 2);
  } else if (pattern == RIBS) {
    float rib = sin(along.x * 24.0) * smoothstep(0.08, 0.14, inset) * (1.0 - smoothstep(0.05, 0.15, pixel));
    color *= 0.9 + 0.1 * rib;
    height = 0.014 * rib;
  } else if (pattern == GRID) {
    color *= 1.0 - max(0.16 * lattice(along, 1.0, 0.012), 0.34 * lattice(along, 5.0, 0.03));
  } else if (pattern == STRIPES) {
    color = mix(color, vec3(0.02), lines(vPoint.x + vPoint.y + vPoint.z, 0.8, 0.2));
  } else if (pattern == BAND) {
    float edge = abs(vPoint.y) - 0.28 * vHalf.y;
    color = mix(vec3(0.85), color, smoothstep(0.0, pixel, edge));
  } else if (pattern == WINDOWS) {
    vec2 wall = 2.0 * alongFace(vHalf), bay = wall / max(floor(wall / vec2(1.3, 2.2) + 0.3), 1.0);
    vec2 apart = abs(fract((along + 0.5 * wall) / bay) - vec2(0.5, 0.55)) * bay - vec2(0.2, 0.2) * bay;
    float outside = max(apart.x, apart.y) + abs(vFacing.y);
    color = mix(vec3(0.03, 0.08, 0.14), mix(vec3(0.9), color, smoothstep(0.06, 0.06 + pixel, outside)), smoothstep(0.0, pixel, outside));
  } else if (pattern == GRASS) {
    float patches = smoothstep(0.35, 0.65, billows(0.3 * vPoint, 3));
    color *= mix(vec3(0.6, 0.8, 0.9), vec3(1.35, 1.1, 0.7), patches) * (0.9 + 0.2 * noise(9.0 * vPoint));
  } else if (pattern == STONE) {
    float coarse = billows(0.35 * vPoint, 3), fine = billows(9.0 * vPoint, 3) - 0.5;
    fine *= 1.0 - smoothstep(0.02, 0.12, pixel);
    color *= 0.55 + 0.9 * coarse + 0.4 * fine;
    height = 0.025 * fine;
  }

  // A box is drawn as if its edges were rounded, which tells apart those that lie flush.
  float bevel = min(0.1 * least, 0.05), edge = 1.0 - min(inset / bevel, 1.0), shown = 1.0 - smoothstep(bevel, 4.0 * bevel, pixel);
  return Detail(color * (1.0 - 0.3 * edge * edge * shown), height - 0.5 * bevel * edge * edge * shown);
}

// Tilts a normal by the slope of a height, as in Mikkelsen's "Bump Mapping Unparametrized Surfaces on the GPU".
vec3 bumped(vec3 normal, vec3 point, float height) {
  vec3 acrossX = cross(dFdy(point), normal), acrossY = cross(normal, dFdx(point));
  float area = dot(dFdx(point), acrossX);
  return normalize(abs(area) * normal - sign(area) * (dFdx(height) * acrossX + dFdy(height) * acrossY) + 1e-20 * normal);
}
