// Judges a scenario's limits: the built-in ones of core/formulas/limits/, and its author's needs. The verdict, tables,
// charts, remedies and `holds` all start from here.
#pragma once

#include "core/eval/extremes.h"
#include "core/limits/needs.h"

// Why a limit is open.
typedef enum {
    DOUBT_NONE,
    DOUBT_UNDECIDED,    // a figure is unknown or not given, or only a part of the need is counted
    DOUBT_TIGHT,        // it is met, with no more than its margin to spare
    DOUBT_WITHIN_ERROR, // the error of an estimate could turn it
    DOUBT_IN_RANGE,     // it turns within the ranges that the author gave figures
    DOUBT_UNLOADED,     // it is met by a speed that the model would have only if it loaded
} Doubt;

typedef struct {
    const Declaration *limit;
    Value needed, available, gap; // each may be unknown or missing
    Tone tone;
    Doubt doubt;
} Judgement;

typedef struct {
    LIST(Judgement) list;     // of the limits that apply, in the order of their declarations
    const Judgement *binding; // the worst, or the nearest if all hold; NULL when none applies
    Tone tone;
    const Diagnostic *problem; // why something could not be computed
} Assessment;

// Whether the limit reads `A <= B` or `A < B`, so that A is what is needed.
static inline bool limit_is_upper(const Declaration *limit) {
    return limit->need->operation <= OP_LESS_OR_EQUAL;
}

static inline bool limit_is_strict(const Declaration *limit) {
    return limit->need->operation == OP_LESS || limit->need->operation == OP_GREATER;
}

static inline Expr *limit_needed(const Declaration *limit) {
    return expr_argument(limit->need, !limit_is_upper(limit));
}

static inline Expr *limit_available(const Declaration *limit) {
    return expr_argument(limit->need, limit_is_upper(limit));
}

// Where the figures with these marks do the limit the most harm, if it `is_met`; or else the most good.
Extreme limit_extreme(Scope *scope, const Declaration *limit, bool is_met, unsigned marks);
// Whether it is met with the figures there. The answer may be unknown.
Value limit_met_at(Scope *scope, const Declaration *limit, const Extreme *extreme);

Assessment limits_assess(Scope *scope);
// Whether one limit holds. Unlike an assessment, it does not ask if a shortfall is within an estimate's error. What is
// not a boolean says why it cannot be judged.
Value limit_holds(Scope *scope, const Declaration *limit, double *gap);
// Whether every limit holds, with some room for the error of each estimate.
bool limits_hold_with_margin(Frame *frame);
// Whether the limit could change the answer: it binds, or is not met with room to spare.
bool assessment_is_at_issue(const Assessment *assessment, const Judgement *judgement);
// The first judged limit that is declared under this name, or NULL.
const Judgement *assessment_find(const Assessment *assessment, const char *name);
// The sentence that the `verdict` view declares for a scenario where all holds and no limit is near, or NULL.
const char *assessment_plain_lead(Scope *scope, const Assessment *assessment);
// What the verdict calls the binding limit, which must exist.
const char *assessment_binding_name(Scope *scope, const Assessment *assessment);

// The values of `holds` and of the name for the binding limit.
Value evaluate_judgement(Scope *scope, const Expr *expr);
