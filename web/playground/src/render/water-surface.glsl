uniform sampler2D solidDepth;
uniform vec2 pixels, clipRange, center;
uniform vec3 wake[WAKE_POINTS]; // X and Z from the mesh's origin, and an age from 0 to 1
uniform float time, crest;
uniform mat3 normalMatrix;
varying vec3 vPoint, vFacing;

// How far the view runs through the fluid before it meets something solid.
float thickness(float distance) {
  float depth = texture2D(solidDepth, gl_FragCoord.xy / pixels).r;
  return -perspectiveDepthToViewZ(depth, clipRange.x, clipRange.y) - distance;
}

float ripples(vec2 point) {
  return 0.11 * noise(vec3(0.8 * point + 0.3 * time, 0.5 * time)) + 0.035 * noise(vec3(2.6 * point.yx - 0.4 * time, 0.9 * time));
}

float churn(vec2 point) {
  float most = 0.0;
  for (int index = 0; index < WAKE_POINTS; index++) {
    float age = wake[index].z;
    most = max(most, (1.0 - age) * (1.0 - smoothstep(0.3, 1.0, distance(point, wake[index].xy) / (1.6 + 3.0 * age))));
  }
  return most;
}

// Sets the colour, and returns the normal in the camera's axes.
vec3 shadeWater(inout vec4 color, out float foam, vec3 toCamera) {
  float pixel = length(fwidth(vPoint)), isTop = step(0.99, vFacing.y) * float(waveCount >= 0);
  vec3 wave = isTop * swell(vPoint.xz, pixel);
  vec2 fixedPoint = vPoint.xz + center + vPoint.y * (1.0 - isTop);
  vec2 ripple = vec2(ripples(fixedPoint + vec2(0.05, 0.0)), ripples(fixedPoint + vec2(0.0, 0.05))) - ripples(fixedPoint);
  vec2 slope = wave.yz + ripple / 0.05 / (1.0 + pixel);
  vec3 normal = normalize(normalMatrix * (vFacing - vec3(slope.x, 0.0, slope.y)));

  float through = max(thickness(toCamera.z), 0.0), height = wave.x / crest;
  float shore = 1.0 - smoothstep(0.0, 0.8, through * (0.35 + abs(dot(normal, normalize(toCamera)))));
  float lace = billows(vec3(2.4 * fixedPoint, 0.4 * time), 4);
  foam = isTop * smoothstep(0.0, 0.25, max(max(0.8 * shore, 0.68 * churn(vPoint.xz)), 0.6 * smoothstep(0.55, 1.1, height)) - lace);

  vec3 deep = mix(vec3(0.003, 0.07, 0.15), vec3(0.005, 0.21, 0.27), smoothstep(-0.7, 1.0, height));
  color.rgb = mix(mix(deep, vec3(0.02, 0.42, 0.4), exp(-0.45 * through)), vec3(0.9), foam);
  color.a = max(foam, min(color.a, 1.0 - 0.6 * exp(-0.6 * through)));
  return gl_FrontFacing ? normal : -normal;
}
