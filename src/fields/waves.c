// Deep-water waves, after Airy. Sums run over fours at any width of the world's lanes, so their order never changes.
#include "fields/waves.h"

#include "geometry/submerged.h"

static const float TURN = (float)(2 * PI);
static const float NEGLIGIBLE = 0.1f; // of the sum of the amplitudes

// Adding this leaves a number no bits for a fraction.
static double fraction_of(double turns) { return turns - (turns + 0x1.8p52 - 0x1.8p52); }

INLINE Four sine(Four turns) {
  Four x = turns - (turns + 0x1.8p23f - 0x1.8p23f);
  x = four_maximum(four_minimum(four_maximum(four_minimum(x, 0.5f - x), -0.5f - x), four_of(0.25f)), four_of(-0.25f));
  Four angle = x * TURN, square = angle * angle, fourth = square * square;
  return angle * ((1.0f - square * (1.0f / 6)) +
                  fourth * ((1.0f / 120 - square * (1.0f / 5040)) + fourth * (1.0f / 362880 - square * 2.4655e-8f)));
}

INLINE Four cosine(Four turns) { return sine(turns + 0.25f); }

// sin(x) / x
INLINE Four mean_over(Four turns) {
  turns = four_maximum(four_maximum(turns, -turns), four_of(1e-6f));
  return sine(turns) / (turns * TURN);
}

// exp(-x), to within 2e-5
INLINE Four decay(Four x) {
  Four y = four_minimum(x, four_of(32)) * (1.0f / 16);
  Four power = 1.0f / (1.0f + y * (1.0f + y * (0.5f + y * (1.0f / 6))));
  UNROLLED
  for (int i = 0; i < 4; i++) power *= power;
  return power;
}

void kl_shape_waves(Fluid *fluid, Waves *waves) {
  uint32_t count = fluid->wave_count;
  for (uint32_t i = 0; i < count; i++) {
    KeelWave wave = waves->given[i];
    double x = wave.direction.x, z = wave.direction.z, size = __builtin_sqrt(x * x + z * z) * wave.length;
    waves->amplitude[i] = wave.amplitude;
    waves->across[i] = snap((float)(x / size)), waves->along[i] = snap((float)(z / size));
    waves->number[i] = 1 / wave.length;
    waves->frequency[i] = (float)__builtin_sqrt(fluid->wave_gravity / (2 * PI * wave.length));
    fluid->swell += wave.amplitude;
    fluid->curvature += wave.amplitude * (TURN / wave.length) * (TURN / wave.length);
  }
  for (uint32_t i = 0; i < count; i++) {
    float shorter = 0;
    for (uint32_t j = 0; j < count; j++) shorter += waves->number[j] > waves->number[i] ? waves->amplitude[j] : 0;
    if (shorter <= NEGLIGIBLE * fluid->swell) fluid->detail = maximum(fluid->detail, waves->given[i].length);
  }
}

void kl_sea_near(Sea *sea, const Fluid *fluid, const Waves *waves, KeelPos place, double time) {
  sea->waves = waves;
  sea->count = fluid->swell > 0 ? fluid->wave_count : 0;
  if (sea->count) four_store(sea->phase + ((sea->count - 1) & ~3u), (Four){0});
  for (uint32_t i = 0; i < sea->count; i++)
    sea->phase[i] = (float)fraction_of(waves->across[i] * place.x + waves->along[i] * place.z -
                                       waves->frequency[i] * time + waves->given[i].phase * (1 / (2 * PI)));
}

#define EACH_FOUR(i, sea) for (uint32_t i = 0; (i) < (sea)->count; (i) += 4)

INLINE Four turns_to(const Sea *sea, uint32_t i, Vec3 offset) {
  return four_load(sea->waves->across + i) * offset.x + four_load(sea->waves->along + i) * offset.z;
}

// The mean of a sine over a box is a product, with one factor for each axis. A disc is taken for a square of the same
// spread.
void kl_sea_average(const Sea *sea, const Vec3 half_axes[3], float radius, float amplitudes[KEEL_MAX_WAVES]) {
  EACH_FOUR (i, sea) {
    Four felt = four_load(sea->waves->amplitude + i);
    for (int axis = 0; axis < 3; axis++)
      if (!is_zero(half_axes[axis])) felt *= mean_over(turns_to(sea, i, half_axes[axis]));
    if (radius > 0) felt *= mean_over(four_load(sea->waves->number + i) * (0.866f * radius));
    four_store(amplitudes + i, felt);
  }
}

// Whole down to four cells a wave, and gone at two.
void kl_sea_resolve(const Sea *sea, float cell, float amplitudes[KEEL_MAX_WAVES]) {
  EACH_FOUR (i, sea) {
    Four share = 2.0f - four_load(sea->waves->number + i) * (4 * cell);
    four_store(amplitudes + i,
               four_load(sea->waves->amplitude + i) * four_minimum(four_maximum(share, (Four){0}), four_of(1)));
  }
}

Swell kl_sea_swell(const Sea *sea, const float *amplitudes, Vec3 offset) {
  Four height = {0}, across = {0}, along = {0};
  EACH_FOUR (i, sea) {
    Four turns = four_load(sea->phase + i) + turns_to(sea, i, offset), amplitude = four_load(amplitudes + i);
    Four slope = amplitude * cosine(turns);
    height += amplitude * sine(turns);
    across += slope * four_load(sea->waves->across + i), along += slope * four_load(sea->waves->along + i);
  }
  Vec3 normal = vec3(-TURN * four_sum(across), 1, -TURN * four_sum(along));
  return (Swell){four_sum(height), scale(normal, 1 / length(normal))};
}

Four kl_sea_heights(const Sea *sea, const float *amplitudes, Four x, Four z) {
  Four heights = {0};
  for (uint32_t i = 0; i < sea->count; i++)
    heights += amplitudes[i] * sine(sea->phase[i] + (sea->waves->across[i] * x + sea->waves->along[i] * z));
  return heights;
}

// Each parcel goes round a circle, forward under a crest, that shrinks by e in each 1 / k of depth.
Vec3 kl_sea_velocity(const Sea *sea, const float *amplitudes, Vec3 offset, float depth, float *most) {
  const Waves *waves = sea->waves;
  Four across = {0}, up = {0}, along = {0}, speeds = {0};
  EACH_FOUR (i, sea) {
    Four turns = four_load(sea->phase + i) + turns_to(sea, i, offset), number = four_load(waves->number + i);
    Four speed =
        four_load(amplitudes + i) * four_load(waves->frequency + i) * decay(number * (TURN * maximum(depth, 0)));
    Four forward = speed * sine(turns) / four_maximum(number, four_of(1e-20f));
    across += forward * four_load(waves->across + i), along += forward * four_load(waves->along + i);
    up -= speed * cosine(turns);
    speeds += four_maximum(speed, -speed);
  }
  *most = TURN * four_sum(speeds);
  return scale(vec3(four_sum(across), four_sum(up), four_sum(along)), TURN);
}
