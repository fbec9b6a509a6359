// Blending two materials into a contact's.
#include "collision/general.h"
#include "collision/standing.h"
#include "geometry/asset.h"

static float combine(KeelCombine first, KeelCombine second, float a, float b, float usual) {
  switch (first > second ? first : second) {
  case KEEL_COMBINE_MULTIPLY: return a * b;
  case KEEL_COMBINE_MAXIMUM: return maximum(a, b);
  case KEEL_COMBINE_MINIMUM: return minimum(a, b);
  case KEEL_COMBINE_AVERAGE: return 0.5f * (a + b);
  default: return usual;
  }
}

float kl_blend_friction(const KeelMaterial *a, const KeelMaterial *b) {
  return snap(combine(a->friction_combine, b->friction_combine, a->friction, b->friction,
                      square_root(a->friction * b->friction)));
}

const KeelMaterial *kl_shape_material(const Shapes *shapes, uint32_t shape, uint32_t index) {
  const KeelAsset *asset = shapes->asset[shape];
  return asset && asset->materials ? &asset->materials[index] : &shapes->material[shape];
}

static Vec3 surface_velocity(const State *state, uint32_t contact, int side, const KeelMaterial *material) {
  const Pair *pair = &state->contacts.pair[contact];
  if (is_zero(material->surface_velocity)) return zero3();
  Quat rotation = state->contacts.touch[contact].spanning ? kl_standing_across(state, contact).rotation[side]
                                                          : state->bodies.attitude[pair->body[side]].rotation;
  return rotate(compose(rotation, state->shapes.form[pair->shape[side]].rotation), material->surface_velocity);
}

void kl_blend_materials(State *state, uint32_t contact, uint32_t first_material, uint32_t second_material) {
  Contacts *contacts = &state->contacts;
  const Pair *pair = &contacts->pair[contact];
  Manifold *manifold = &contacts->manifold[contact];
  Surface first = state->shapes.surface[pair->shape[0]], second = state->shapes.surface[pair->shape[1]];
  Touch *touch = &contacts->touch[contact];
  if (!touch->special) {
    manifold->friction = square_root(first.friction * second.friction);
    manifold->restitution = maximum(first.restitution, second.restitution);
    return;
  }
  const KeelMaterial *a = kl_shape_material(&state->shapes, pair->shape[0], first_material);
  const KeelMaterial *b = kl_shape_material(&state->shapes, pair->shape[1], second_material);
  manifold->friction = kl_blend_friction(a, b);
  manifold->restitution = snap(combine(a->restitution_combine, b->restitution_combine, a->restitution, b->restitution,
                                       maximum(a->restitution, b->restitution)));
  Extra *extra = &contacts->extra[contact];
  Vec3 slide = sub(surface_velocity(state, contact, 1, b), surface_velocity(state, contact, 0, a));
  extra->slide = snap3(touch->flipped ? negate(slide) : slide);
  extra->rolling = maximum(a->rolling_resistance, b->rolling_resistance);
  extra->tag[0] = a->tag, extra->tag[1] = b->tag;
}
