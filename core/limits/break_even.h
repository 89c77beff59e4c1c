// The values at which a limit is just met, when one input is changed alone.
#pragma once

#include "core/limits/judge.h"

typedef struct {
    const char *label; // of the input
    const char *aim;   // "to fit", "by the ceiling"
    Value now;
    const char *amount; // "at least 33.4 GiB", rounded to the safe side; or "no limit"
    bool must_rise;
} BreakEven;

typedef LIST(BreakEven) BreakEvens;

typedef struct {
    bool
        wants_one; // only that of an input which is unknown, or else the first under `more`, or for a need under `less`
    bool skips_costly; // the author did not ask for them, so a long search must not take the page past its limit
} BreakEvenOptions;

// One for each input that the limit declares under `more` or `less`, and that can mend it.
BreakEvens break_evens_of(Scope *scope, const Judgement *judgement, BreakEvenOptions options);
