// Keeping a joint's rules as a list of those that are not plain, in the order of their measures.
#include "state/rules.h"

static Rule plain_rule(uint32_t measure, bool pinned) {
  Rule rule = pinned ? (Rule)PINNED_RULE : (Rule)FREE_RULE;
  rule.measure = measure;
  return rule;
}

static bool is_plain(const Rule *rule, bool pinned) {
  Rule plain = plain_rule(rule->measure, pinned);
  return !DIFFER(*rule, plain);
}

void kl_read_rules(const Joints *joints, const Rules *rules, uint32_t joint, Rulebook *book) {
  for (uint32_t measure = 0; measure < KEEL_MEASURE_COUNT; measure++)
    book->of[measure] = plain_rule(measure, joints->tie[joint].pinned >> measure & 1);
  for (uint32_t row = joints->first_rule[joint]; row; row = rules->next[row])
    book->of[rules->rule[row].measure] = rules->rule[row];
}

void kl_remove_rules(Joints *joints, Rules *rules, uint32_t joint) {
  for (uint32_t row = joints->first_rule[joint], next; row; row = next) {
    next = rules->next[row];
    kl_table_remove(&rules->table, row);
  }
  joints->first_rule[joint] = joints->tie[joint].pinned = 0;
}

// Going backward, each rule that had a row gets the same again.
void kl_write_rules(Joints *joints, Rules *rules, uint32_t joint, const Rulebook *book) {
  kl_remove_rules(joints, rules, joint);
  for (uint32_t measure = KEEL_MEASURE_COUNT; measure--;) {
    const Rule *rule = &book->of[measure];
    if (is_plain(rule, true)) {
      joints->tie[joint].pinned |= (uint8_t)(1u << measure);
    } else if (!is_plain(rule, false)) {
      uint32_t row = kl_table_add(&rules->table);
      rules->rule[row] = *rule;
      rules->next[row] = joints->first_rule[joint];
      joints->first_rule[joint] = row;
    }
  }
}
