// Algorithms that the user spells out.
#pragma once

#include "algo/plan.h"

// Each fills in a row but for its name, from the text after the colon. `steps` is zero beforehand.
bool chain_parse(struct algorithm *algorithm, struct step steps[PLAN_STEPS_MAX + 1], const char *text,
                 struct error *error);
bool scrypt_parse(struct algorithm *algorithm, struct step steps[PLAN_STEPS_MAX + 1], const char *text,
                  struct error *error);
