// A change that lifts a pin, such as a measured speed, must not hold merely because the formulas are kinder.
#pragma once

#include "core/limits/advice.h"

// How many times larger the pins make this gap of the binding limit than the formulas would; at least 1.
double measured_excess(const Shortfall *shortfall, double gap);
// Whether the frame keeps every pin, or else would meet the binding limit even with that excess.
bool measured_allows(const Shortfall *shortfall, double excess, Frame *frame);
