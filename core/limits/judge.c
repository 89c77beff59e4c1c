// Compares what each limit needs with what is available, and finds the one that binds.
#include "core/limits/judge.h"

#include "core/eval/numbers.h"
#include "core/language/arithmetic.h"
#include "core/limits/fields.h"

// What advice leaves to spare, where a limit rests on an estimate.
static const double ESTIMATE_MARGIN = 0.05;

// A limit with this much to spare is no worry.
static const double AMPLE_ROOM = 0.25;

static Value apply(Scope *scope, Operation operation, Value a, Value b) {
    return arithmetic_apply(scope_arena(scope), operation, (Value[]){a, b}, 2, (Dimension){0});
}

// A ratio means something only between amounts above zero. Unknown ones may still have one: see Monomial.
static Value gap_of(Scope *scope, const Judgement *judgement) {
    if (judgement->limit->gap)
        return evaluate_part(scope, judgement->limit->gap, true);
    if (value_as_double(judgement->needed) < 0 || value_as_double(judgement->available) <= 0)
        return value_no_answer();
    Value gap = apply(scope, OP_DIVIDE, judgement->needed, judgement->available);
    gap.quantity.unit = unit_named("×");
    return gap.kind == VALUE_ERROR ? value_no_answer() : gap;
}

static bool is_above(double gap, double bound) {
    return gap > bound && !nearly_equal(gap, bound);
}

static bool rests_on(const Judgement *judgement, unsigned marks) {
    return (judgement->needed.marks | judgement->available.marks) & marks;
}

// At the central values of all figures. `met` receives the answer, which may be an error.
static Judgement judge_as_stated(Scope *scope, const Declaration *limit, Value *met) {
    Judgement judgement = {limit, evaluate_part(scope, limit_needed(limit), !limit->is_authors),
                           evaluate_part(scope, limit_available(limit), !limit->is_authors)};
    judgement.gap = gap_of(scope, &judgement);
    double gap = value_as_double(judgement.gap);
    *met = judgement.needed.kind == VALUE_ERROR      ? judgement.needed
           : judgement.available.kind == VALUE_ERROR ? judgement.available
           : limit->met                              ? evaluate_part(scope, limit->met, true)
           : limit->gap && !isnan(gap)               ? value_boolean(!is_above(gap, 1))
                                                     : evaluate_part(scope, limit->need, !limit->is_authors);
    if (met->kind != VALUE_BOOLEAN)
        judgement.doubt = DOUBT_UNDECIDED;
    else if (value_is_true(*met) && limit->is_authors && rests_on(&judgement, MARK_UNLOADED))
        judgement.doubt = DOUBT_UNLOADED;
    else if (value_is_true(*met) && limit->margin > 0 && !is_above(1 - limit->margin, gap) && gap > 0 &&
             !is_above(gap, 1))
        judgement.doubt = DOUBT_TIGHT;
    else
        judgement.tone = value_is_true(*met) ? TONE_HOLDS : TONE_FALLS_SHORT;
    return judgement;
}

Extreme limit_extreme(Scope *scope, const Declaration *limit, bool is_met, unsigned marks) {
    Expr *excess = expr_operation(scope_arena(scope), OP_SUBTRACT, limit_needed(limit), limit_available(limit));
    Scope own = {.frame = scope->frame, .is_built_in = true};
    Extreme extreme = extreme_find(&own, excess, is_met ? 1 : -1, marks);
    slot_set_merge(&scope->consulted, &own.consulted);
    return extreme;
}

Value limit_met_at(Scope *scope, const Declaration *limit, const Extreme *extreme) {
    Scope there = {.frame = extreme_enter(&(Scope){.frame = scope->frame, .is_built_in = true}, extreme)};
    Value met = {.kind = VALUE_UNKNOWN};
    if (!there.frame)
        return met;
    judge_as_stated(&there, limit, &met);
    slot_set_merge(&scope->consulted, &there.consulted);
    probe_close(scope_sheet(scope), there.frame->world);
    return met.kind == VALUE_BOOLEAN ? met : (Value){.kind = VALUE_UNKNOWN};
}

// Whether the limit comes out otherwise when the figures with these marks are as wrong as they may be.
static bool could_turn(Scope *scope, const Judgement *judgement, bool is_met, unsigned marks) {
    if (!rests_on(judgement, marks))
        return false;
    Extreme extreme = limit_extreme(scope, judgement->limit, is_met, marks);
    Value met = limit_met_at(scope, judgement->limit, &extreme);
    return met.kind == VALUE_BOOLEAN && value_is_true(met) != is_met;
}

// The same for the errors of estimates, with any ranges on top of them.
static bool error_could_turn(Scope *scope, const Judgement *judgement, unsigned marks) {
    return rests_on(judgement, marks) && could_turn(scope, judgement, judgement->tone == TONE_HOLDS,
                                                    marks | (rests_on(judgement, MARK_RANGED) ? MARK_RANGED : 0));
}

// An expected value that meets a limit is good enough, but a rough one must meet it whatever its error.
static Judgement judge(Scope *scope, const Declaration *limit, const Diagnostic **problem) {
    Value met;
    Judgement judgement = judge_as_stated(scope, limit, &met);
    if (met.kind == VALUE_ERROR && !*problem)
        *problem = met.as.problem;
    if (met.kind == VALUE_BOOLEAN && judgement.doubt != DOUBT_UNLOADED &&
        could_turn(scope, &judgement, value_is_true(met), MARK_RANGED))
        judgement.doubt = DOUBT_IN_RANGE;
    else if (!judgement.doubt && error_could_turn(scope, &judgement, value_is_true(met) ? MARK_ROUGH : MARK_ESTIMATE))
        judgement.doubt = DOUBT_WITHIN_ERROR;
    judgement.tone = judgement.doubt ? TONE_OPEN : judgement.tone;
    return judgement;
}

// Falling short is worst, and then a near miss, a lack of figures and a tight fit.
static int severity(const Judgement *judgement) {
    static const int of_doubt[] = {
        [DOUBT_TIGHT] = 1, [DOUBT_UNDECIDED] = 2, [DOUBT_UNLOADED] = 2, [DOUBT_WITHIN_ERROR] = 3, [DOUBT_IN_RANGE] = 3};
    return judgement->tone == TONE_FALLS_SHORT ? 4 : of_doubt[judgement->doubt];
}

// Of limits that fail alike, the rank decides: a model that does not load is bound by that, however large other gaps.
static bool binds_before(const Judgement *a, const Judgement *b) {
    if (severity(a) != severity(b))
        return severity(a) > severity(b);
    if (a->tone == TONE_HOLDS && a->limit->is_ceiling != b->limit->is_ceiling)
        return b->limit->is_ceiling;
    if (a->tone != TONE_HOLDS && a->limit->rank != b->limit->rank)
        return a->limit->rank < b->limit->rank;
    return value_as_double(a->gap) > value_as_double(b->gap);
}

static Assessment assess(Scope *scope, bool stops_at_shortfall) {
    Assessment assessment = {0};
    FOR_EACH (const Declaration *const, limit, *scenario_limits(scope->frame->scenario)) {
        if (!evaluate_applies(scope, (*limit)->when))
            continue;
        Judgement judgement = judge(scope, *limit, &assessment.problem);
        PUSH(scope_arena(scope), assessment.list, judgement);
        if (assessment.problem || (stops_at_shortfall && judgement.tone == TONE_FALLS_SHORT))
            break;
    }
    FOR_EACH (const Judgement, judgement, assessment.list)
        if (!assessment.binding || binds_before(judgement, assessment.binding))
            assessment.binding = judgement;
    assessment.tone = assessment.binding ? assessment.binding->tone : TONE_OPEN;
    return assessment;
}

Assessment limits_assess(Scope *scope) {
    return assess(scope, false);
}

Value limit_holds(Scope *scope, const Declaration *limit, double *gap) {
    Value met;
    Judgement judgement = judge_as_stated(scope, limit, &met);
    *gap = value_as_double(judgement.gap);
    if (met.kind != VALUE_BOOLEAN)
        return met.kind >= VALUE_UNKNOWN ? met : (Value){.kind = VALUE_UNKNOWN};
    return value_boolean(judgement.tone == TONE_HOLDS && !could_turn(scope, &judgement, true, MARK_RANGED) &&
                         !error_could_turn(scope, &judgement, MARK_ROUGH));
}

bool limits_hold_with_margin(Frame *frame) {
    Scope scope = {.frame = frame};
    size_t count = 0;
    FOR_EACH (const Declaration *const, limit, *scenario_limits(frame->scenario)) {
        if (!evaluate_applies(&scope, (*limit)->when))
            continue;
        Value met;
        Judgement judgement = judge_as_stated(&scope, *limit, &met);
        bool is_estimate = rests_on(&judgement, MARK_ESTIMATE);
        if (judgement.tone != TONE_HOLDS ||
            (is_estimate && is_above(value_as_double(judgement.gap), 1 - ESTIMATE_MARGIN)) ||
            could_turn(&scope, &judgement, true, MARK_RANGED) || error_could_turn(&scope, &judgement, MARK_ROUGH))
            return false;
        count++;
    }
    return count > 0;
}

bool assessment_is_at_issue(const Assessment *assessment, const Judgement *judgement) {
    return judgement == assessment->binding || judgement->tone != TONE_HOLDS ||
           value_as_double(judgement->gap) > 1 - AMPLE_ROOM;
}

const Judgement *assessment_find(const Assessment *assessment, const char *name) {
    FOR_EACH (const Judgement, judgement, assessment->list)
        if (name && !judgement->limit->is_authors && text_equal(judgement->limit->name, name))
            return judgement;
    return NULL;
}

static const char *plain_field(Scope *scope, const Assessment *assessment, const char *key) {
    const Declarations *limits = scenario_limits(scope->frame->scenario);
    bool is_plain = assessment->tone == TONE_HOLDS && !limits->items[limits->count - 1]->is_authors;
    return is_plain ? field_text(scope, library_view(scope_sheet(scope)->library, "verdict"), key) : NULL;
}

const char *assessment_plain_lead(Scope *scope, const Assessment *assessment) {
    return plain_field(scope, assessment, "lead");
}

const char *assessment_binding_name(Scope *scope, const Assessment *assessment) {
    const char *name = plain_field(scope, assessment, "name");
    name = name ? name : field_text(scope, assessment->binding->limit, "name");
    return name ? name : assessment->binding->limit->name;
}

Value evaluate_judgement(Scope *scope, const Expr *expr) {
    unsigned earlier = scope->marks;
    Assessment assessment = assess(scope, expr->operation == OP_HOLDS);
    // The verdict has taken into account the ranges, and whether the model loads.
    scope->marks &= earlier | ~(unsigned)(MARK_RANGED | MARK_UNLOADED);
    if (assessment.problem)
        return value_of_problem(assessment.problem);
    if (!assessment.binding) {
        Fields lacking = fields_with(scope, library_view(scope_sheet(scope)->library, "verdict"), "lacking");
        FOR_EACH (const Field, field, lacking)
            evaluate(scope, field->item.expr);
        return (Value){.kind = VALUE_MISSING};
    }
    if (expr->operation == OP_BINDING)
        return value_text(assessment_binding_name(scope, &assessment));
    return assessment.tone == TONE_OPEN ? (Value){.kind = VALUE_UNKNOWN} : value_boolean(assessment.tone == TONE_HOLDS);
}
