// The quick way through a built-in formula. Nearly all of them work on known numbers, and their result takes the unit
// of its definition, so that bare doubles serve.
#pragma once

#include "core/eval/evaluate.h"

// The number that evaluate would give, or 1 or 0 for a boolean. NAN says that only evaluate can tell: something on the
// way was unknown, not set or impossible. The scope then has reads that evaluate might not make.
double evaluate_number(Scope *scope, const Expr *expr);
// The first of the definition's alternatives whose condition holds, from 1; or 0. Conditions are no part of the
// working.
uint8_t alternative_in_force(Scope *scope, const Definition *definition);
// As evaluate, where neither the reads nor the unit to print in matter.
Value evaluate_quickly(Scope *scope, const Expr *expr);
// Whether a built-in condition holds. As with evaluate_aside, nothing counts as read. NULL holds.
bool evaluate_applies(Scope *scope, const Expr *condition);
