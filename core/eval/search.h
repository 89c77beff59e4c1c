// `solve`, `largest` and `smallest`.
#pragma once

#include "core/eval/evaluate.h"

Value evaluate_search(Scope *scope, const Expr *expr);
// The same, but it gives up with no answer once the sheet is past this step; see sheet_is_past.
Value search_until(Scope *scope, const Expr *expr, uint64_t last_step);
