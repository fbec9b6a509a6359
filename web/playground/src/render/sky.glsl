uniform vec3 zenith, horizon, ground, sunColor, sunDirection;
uniform float cloudiness;
uniform bool isSpace;
uniform vec4 planet; // toward it, and the sine of the angle that its radius fills
varying vec3 vDirection;

vec3 daylight(vec3 direction) {
  float toSun = max(dot(direction, sunDirection), 0.0), height = max(direction.y, 0.0);
  vec3 color = mix(zenith, horizon, exp(-6.0 * height));
  color += sunColor * (0.25 * pow(toSun, 10.0) + 0.5 * pow(toSun, 200.0)) * smoothstep(0.0, 0.06, height);
  if (direction.y < 0.0) return mix(horizon, ground, smoothstep(0.08, 0.4, -direction.y));

  vec3 aloft = vec3(1.6 * direction.xz / (height + 0.16), 3.0);
  float density = billows(aloft, 5), sunward = billows(aloft + vec3(0.2 * sunDirection.xz, 0.0), 3);
  vec3 cloud = mix(0.5 * (horizon + zenith), 1.15 * sunColor, clamp(0.75 + 4.0 * (density - sunward), 0.0, 1.0));
  float cover = smoothstep(0.0, 0.16, density - 0.72 + 0.35 * cloudiness) * smoothstep(0.01, 0.14, height);
  return mix(color, cloud, 0.9 * cover);
}

vec3 stars(vec3 direction, float cells) {
  vec3 cell = floor(direction * cells), star = cell + 0.5;
  float luck = hash(cell), apart = length(direction - normalize(star)) * cells;
  vec3 tint = mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.85, 0.7), hash(cell + 7.0));
  return tint * 2.5 * pow(luck, 90.0) * (1.0 - smoothstep(0.0, 0.0016 * cells, apart));
}

vec3 globe(vec3 normal, vec3 direction) {
  float land = billows(2.6 * normal + 4.0, 5), cloud = billows(vec3(6.0, 11.0, 6.0) * normal + 3.0 * land, 5);
  vec3 sea = mix(vec3(0.005, 0.04, 0.2), vec3(0.01, 0.2, 0.36), smoothstep(0.46, 0.54, land));
  vec3 soil = mix(vec3(0.05, 0.19, 0.06), vec3(0.25, 0.21, 0.09), smoothstep(0.55, 0.66, land));
  vec3 color = mix(mix(sea, soil, smoothstep(0.535, 0.54, land)), vec3(0.9), smoothstep(0.52, 0.68, cloud));
  color = mix(color, vec3(0.25, 0.55, 1.1), pow(1.0 + dot(normal, direction), 3.0));
  return 0.8 * color * (0.02 + smoothstep(-0.3, 0.7, dot(normal, sunDirection)));
}

vec3 space(vec3 direction) {
  float along = dot(direction, planet.xyz), miss = along > 0.0 ? sqrt(max(1.0 - along * along, 0.0)) : 1.0;
  if (miss < planet.w) {
    vec3 hit = direction * (along - sqrt(planet.w * planet.w - miss * miss));
    return globe(normalize(hit - planet.xyz), direction);
  }
  float dust = billows(2.2 * direction + 9.0, 5), band = exp(-4.0 * pow(abs(dot(direction, vec3(0.5, 0.8, 0.33))), 2.0));
  vec3 nebula = mix(horizon, ground, smoothstep(0.3, 0.7, noise(1.7 * direction)));
  vec3 color = zenith + nebula * band * smoothstep(0.3, 0.85, dust) + stars(direction, 70.0) + 0.2 * stars(direction, 150.0);
  float lit = smoothstep(-0.4, 0.6, dot(normalize(direction - along * planet.xyz), sunDirection));
  if (planet.w > 0.0) color += vec3(0.2, 0.5, 1.1) * (0.05 + lit) * exp(-90.0 * (miss - planet.w));
  return color + sunColor * pow(max(dot(direction, sunDirection), 0.0), 300.0);
}

void main() {
  vec3 direction = normalize(vDirection);
  vec3 sun = 8.0 * sunColor * smoothstep(0.9996, 0.9998, dot(direction, sunDirection));
  gl_FragColor = vec4(sun + (isSpace ? space(direction) : daylight(direction)), 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
