// Colouring contacts so that those of one colour share no dynamic body, and can be solved at once.
//
// A contact keeps its colour for as long as it touches, and the order of colours is the order of solving. Colours are
// therefore state, and never depend on lanes or threads.
//
// A body has only so many colours to give. The rest of its contacts, such as those of a deck under 900 crates, are
// crowded: each works on a copy of the body that has a share of its mass, and the copies are averaged after each pass
// (Tonge, Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation").
//
// Joints are coloured in the same way, but among themselves.
#pragma once

#include "state/state.h"

// A body keeps a few more for what is fixed or heavier than it, since that is what holds it up. Two bodies at the
// higher limit still leave a free colour below CROWDED_COLOR.
enum { COLORS_PER_BODY = 12, COLORS_FOR_SUPPORT = 16 };

void kl_color_take(State *state, uint32_t contact);
// Takes the colour that it had in another world, or if that is not free here is crowded.
void kl_color_claim(Bodies *bodies, Contacts *contacts, uint32_t contact, uint8_t color);
void kl_color_return(Bodies *bodies, Contacts *contacts, uint32_t contact);

void kl_joint_color_take(Bodies *bodies, Tie *tie);
void kl_joint_color_swap(Bodies *bodies, Tie *tie, uint8_t color); // likewise, for one that has a colour
void kl_joint_color_return(Bodies *bodies, Tie *tie);
