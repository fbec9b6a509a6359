// Value noise from 0 to 1. The hash needs no sine, whose precision differs among graphics cards.
float hash(vec3 cell) {
  vec3 mixed = fract(cell * vec3(0.1379, 0.1733, 0.1193) + 0.37);
  mixed += dot(mixed, mixed.yzx + 23.71);
  return fract((mixed.x + mixed.z) * mixed.y);
}

float noise(vec3 point) {
  const vec2 to = vec2(0.0, 1.0);
  vec3 cell = floor(point), share = smoothstep(0.0, 1.0, fract(point));
  vec4 faces = mix(
    vec4(hash(cell), hash(cell + to.xyx), hash(cell + to.xxy), hash(cell + to.xyy)),
    vec4(hash(cell + to.yxx), hash(cell + to.yyx), hash(cell + to.yxy), hash(cell + to.yyy)), share.x);
  vec2 edges = mix(faces.xz, faces.yw, share.y);
  return mix(edges.x, edges.y, share.z);
}

float billows(vec3 point, int octaves) {
  float sum = 0.5, weight = 0.5;
  for (int octave = 0; octave < octaves; octave++) {
    sum += weight * (noise(point) - 0.5);
    point = point.yzx * 2.13 + 5.2;
    weight *= 0.55;
  }
  return sum;
}
