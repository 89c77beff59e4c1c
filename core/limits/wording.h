// Limits in words, as every view tells them, and the texts with values in them that formulas write.
#pragma once

#include "core/limits/judge.h"

typedef struct {
    const char *label;                    // "Capacity"
    Value needed_value, available_value;  // in one family of units
    const char *needed, *available, *gap; // rounded so as to tell the first two apart
    const char *outcome;                  // "falls short by 7.72×", "holds with 24% to spare", "is open"
    bool is_lower_bound;                  // more than `needed` is needed
} LimitWords;

LimitWords limit_words(Scope *scope, const Judgement *judgement);
// "Capacity holds with 24% to spare: 12 GB needed, 16 GB available."
const char *limit_sentence(Arena *arena, const LimitWords *words);
// The outcome for a cell of its own: "tight, with 2% to spare".
const char *limit_outcome_alone(const LimitWords *words);
// "at least 125 GB", or only the amount.
const char *limit_need_in_words(Arena *arena, const LimitWords *words);
// "at most", "under", "at least" or "over".
const char *bound_in_words(bool is_upper, bool is_strict);
// The amount that a need limits, in the unit of its bound.
const char *limit_subject_in_words(Scope *scope, const Declaration *limit);

// "text with {values}"
Value evaluate_join(Scope *scope, const Expr *expr);
// `like(x, y)`: x in the unit of y.
Value evaluate_like(Scope *scope, const Expr *expr);
// `other_choices(name)`: "24 GiB or 32 GiB". It has no value unless a preset's line with choices is in force.
Value evaluate_other_choices(Scope *scope, const Expr *expr);
