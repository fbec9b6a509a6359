// The table of joints' limits and motors. Most measures are simply free or pinned at zero, and have no row.
#pragma once

#include "state/joints.h"

// The limit and the motor of one measure.
typedef struct Rule {
  KeelLimit limit;
  float position, speed, stiffness, damping;
  float max_force, acceleration; // the second is 1 or 0
  float middle;                  // an angle that does not count turns is taken within half a turn of this
  uint32_t measure;
} Rule;

#define FREE_RULE                                                                                                      \
  {                                                                                                                    \
    .limit = { -__builtin_inff(), __builtin_inff(), .stiffness = __builtin_inff() }                                    \
  }
#define PINNED_RULE {.limit.stiffness = __builtin_inff()}

#define RULE_COLUMNS(COLUMN, BITS)                                                                                     \
  COLUMN(Rule, rule, SIMULATED)                                                                                        \
  COLUMN(uint32_t, next, SIMULATED) /* of the same joint */

typedef struct Rules {
  Table table;
  RULE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Rules;

#define EACH_RULE(row, state, joint)                                                                                   \
  for (uint32_t row = (state)->joints.first_rule[joint]; row; (row) = (state)->rules.next[row])

// All of one joint's, with a row or without.
typedef struct Rulebook {
  Rule of[KEEL_MEASURE_COUNT];
} Rulebook;

void kl_read_rules(const Joints *joints, const Rules *rules, uint32_t joint, Rulebook *book);

// There must be room for a row for each measure.
void kl_write_rules(Joints *joints, Rules *rules, uint32_t joint, const Rulebook *book);
void kl_remove_rules(Joints *joints, Rules *rules, uint32_t joint);
