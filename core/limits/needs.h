// The limits that a scenario is judged by.
#pragma once

#include "core/sheet/sheet.h"

// The built-in limits, and then the needs of the scenario and of its jobs.
const Declarations *scenario_limits(Scenario *scenario);
