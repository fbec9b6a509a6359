// The waves of a fluid, by the same formula as Keel floats bodies on.
uniform vec4 waves[MAX_WAVES]; // the wave vector along X and Z, the amplitude, and the phase at the mesh's origin
uniform int waveCount;

// The height and its slopes along X and Z, less the waves that are too short to show at `spacing`.
vec3 swell(vec2 point, float spacing) {
  vec3 sum = vec3(0.0);
  for (int index = 0; index < waveCount; index++) {
    vec4 wave = waves[index];
    float angle = dot(wave.xy, point) + wave.w, shown = 1.0 - smoothstep(1.0, 3.0, spacing * length(wave.xy));
    sum += shown * wave.z * vec3(sin(angle), wave.xy * cos(angle));
  }
  return sum;
}
