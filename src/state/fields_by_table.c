// The lists of fields, by table.
#include "state/fields_of_bodies.h"
#include "state/fields_of_features.h"

#define TABLE(name) {#name, name, COUNT_OF(name), offsetof(State, name)}

const TableFields kl_tables[TABLE_NAMES] = {
    [GLOBALS] = TABLE(globals),   [BODIES] = TABLE(bodies),     [SHAPES] = TABLE(shapes),
    [CONTACTS] = TABLE(contacts), [JOINTS] = TABLE(joints),     [RULES] = TABLE(rules),
    [SPACES] = TABLE(spaces),     [RIDERS] = TABLE(riders),     [CHARACTERS] = TABLE(characters),
    [CONTROLS] = TABLE(controls), [VEHICLES] = TABLE(vehicles), [WHEELS] = TABLE(wheels),
    [ZONES] = TABLE(zones),       [FLUIDS] = TABLE(fluids),     [INFLUENCERS] = TABLE(influencers),
    [SAMPLES] = TABLE(samples),   [BOATS] = TABLE(boats),       [SENSES] = TABLE(senses),
};
