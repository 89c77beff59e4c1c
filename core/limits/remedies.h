// Changes that make a scenario hold. core/formulas/limits/ declares what to try; each is verified by evaluating it.
#pragma once

#include "core/eval/evaluate.h"

// At most three, the least painful first, for a scenario whose verdict does not hold and names this limit.
RemedyList remedies_of(Scenario *scenario, const Declaration *binding);
