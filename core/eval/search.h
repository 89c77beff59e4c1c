// `solve`, `largest` and `smallest`.
#pragma once

#include "core/eval/evaluate.h"

Value evaluate_search(Scope *scope, const Expr *expr);
// The same, but it gives up with no answer once the sheet has passed this step.
Value search_until(Scope *scope, const Expr *expr, uint64_t last_step);
