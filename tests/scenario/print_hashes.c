// Prints the scenario's hash at each step. Every build of Keel, on any processor, must print the same.
#include "scenario/scenario.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  Scenario scenario = {0};
  KeelError error;
  scenario.world = keel_world_create(NULL, &error);
  if (scenario.world) {
    scenario_build(&scenario, SCENARIO_FULL);
    while (scenario.step < SCENARIO_STEPS) {
      scenario_advance(&scenario);
      printf("%d %016" PRIx64 "\n", scenario.step, scenario_hash(&scenario));
    }
    printf("tires %016" PRIx64 "\n", scenario_tires_hash(NULL));
    error = scenario.error;
    keel_world_destroy(scenario.world);
  }
  if (error.status == KEEL_OK) return EXIT_SUCCESS;
  (void)fprintf(stderr, "%s\n", error.message);
  return EXIT_FAILURE;
}
