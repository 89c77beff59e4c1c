// `solve`, `largest` and `smallest`: steps outward from a name's current value until the answer to a question
// changes, then narrows down where.
#include "core/eval/search.h"

#include "core/base/bracket.h"
#include "core/eval/what_if.h"
#include "core/language/arithmetic.h"

enum { MOST_STEPS = 16 };

// Beyond these, a name counts as having no limit.
static const double TINIEST = 1e-40, HUGEST = 1e40;

// The answer at one value. For an equation, yes and no are its two sides.
typedef enum { ANSWER_IMPOSSIBLE, ANSWER_NO, ANSWER_YES, ANSWER_EXACT } Answer;

typedef struct {
    Scope *scope;
    const Expr *question;
    bool is_equation, is_whole;
    Frame *target;
    size_t slot;
    Quantity sample; // gives each trial its dimension and unit
    Bounds bounds;
    Value obstacle;   // why the last impossible trial was so
    bool met_unknown; // at some trial
    Value refusal;    // of a pin, at some trial; or not an error
    uint64_t last_step;
    double last_trial;
    double excess;   // of a comparison's left side over its right at the last trial, or NAN
    double mismatch; // the same, relative to their size
} Search;

// Two neighbouring values with different answers.
typedef struct {
    double near, far;
    Answer beyond; // the answer at `far`
    bool is_found; // otherwise the answer holds all the way to `near`, the end of the name's range
} Edge;

static Value trial_value(const Search *search, double number) {
    return value_number(number, search->sample.dimension, search->sample.unit);
}

static Answer answer_of(Value holds) {
    return value_is_true(holds) ? ANSWER_YES : value_is_false(holds) ? ANSWER_NO : ANSWER_IMPOSSIBLE;
}

// The two sides also tell how far off the trial is.
static Answer answer_comparison(Search *search, Frame *inner, bool keeps_reads) {
    Value sides[] = {probe_evaluate(search->scope, inner, expr_argument(search->question, 0), keeps_reads),
                     probe_evaluate(search->scope, inner, expr_argument(search->question, 1), keeps_reads)};
    bool are_numbers = sides[0].kind == VALUE_NUMBER && sides[1].kind == VALUE_NUMBER;
    double a = sides[0].quantity.number, b = sides[1].quantity.number;
    search->excess = are_numbers ? a - b : NAN;
    if (!search->is_equation) {
        Arena *arena = search->scope->frame->world->arena;
        return answer_of(search->obstacle =
                             arithmetic_apply(arena, search->question->operation, sides, 2, (Dimension){0}));
    }
    if (!are_numbers) {
        search->obstacle = sides[sides[0].kind <= sides[1].kind];
        return ANSWER_IMPOSSIBLE;
    }
    search->mismatch = a == b ? 0 : fabs(a - b) / fmax(fabs(a), fabs(b));
    return nearly_equal(a, b) ? ANSWER_EXACT : a < b ? ANSWER_NO : ANSWER_YES;
}

static Answer ask_keeping(Search *search, double number, bool keeps_reads) {
    World *world = search->scope->frame->world;
    Sheet *sheet = scope_sheet(search->scope);
    if (sheet_is_past(sheet, search->last_step))
        return ANSWER_IMPOSSIBLE;
    World *probe = probe_open(sheet, world, false);
    if (!probe) {
        search->obstacle = value_probes_too_deep(world->arena);
        return ANSWER_IMPOSSIBLE;
    }
    search->last_trial = number;
    probe_change(probe, search->target, search->slot, trial_value(search, number));
    Frame *inner = probe_frame(probe, search->scope->frame);
    const Expr *question = search->question;
    Answer answer =
        search->is_equation || (search->is_whole && operation_is_comparison(question->operation) && !question->is_loose)
            ? answer_comparison(search, inner, keeps_reads)
            : answer_of(search->obstacle = probe_evaluate(search->scope, inner, question, keeps_reads));
    if (probe->refusal && answer == ANSWER_IMPOSSIBLE)
        search->refusal = search->obstacle;
    probe_close(sheet, probe);
    search->met_unknown |= answer == ANSWER_IMPOSSIBLE && search->obstacle.kind == VALUE_UNKNOWN;
    return answer;
}

static Answer ask(Search *search, double number) {
    return ask_keeping(search, number, false);
}

// The next trial from `number`, upward or downward. Strides widen, and pass through zero where the name may.
static double step_from(const Search *search, double number, int direction, int step) {
    double stride = ldexp(1, step < 4 ? 1 : 1 << (step - 3 < 5 ? step - 3 : 5));
    double next = number == 0              ? direction * unit_factor(search->sample.unit)
                  : number * direction > 0 ? number * stride
                                           : number / stride;
    if (fabs(next) < TINIEST)
        next = 0;
    double lowest = search->bounds.low + (search->bounds.excludes_low ? TINIEST : 0);
    next = fmin(fmax(next, fmax(lowest, -HUGEST)), fmin(search->bounds.high, HUGEST));
    return !search->is_whole ? next : direction > 0 ? ceil(next) : floor(next);
}

// Walks from `start`, where the answer is `here`, to where it first differs. If the last trial was at `start`, its
// excess spares a root just beside it from being found by halving.
static Edge find_edge(Search *search, double start, Answer here, int direction) {
    Bracket bracket = {.ends = {{start, search->last_trial == start ? search->excess : NAN}},
                       .is_whole = search->is_whole};
    Answer beyond = here;
    for (int step = 0; beyond == here; step++) {
        double far = step_from(search, bracket.ends[0].at, direction, step);
        if (far == bracket.ends[0].at || step == 2 * MOST_STEPS)
            return (Edge){.near = bracket.ends[0].at};
        beyond = ask(search, far);
        bracket.ends[beyond != here] = (struct BracketEnd){far, search->excess};
    }
    for (double trial; beyond != ANSWER_EXACT && bracket_next(&bracket, &trial);) {
        Answer answer = ask(search, trial);
        bracket_move(&bracket, answer != here, trial, search->excess);
        beyond = answer == here ? beyond : answer;
    }
    return (Edge){bracket.ends[0].at, bracket.ends[1].at, beyond, true};
}

// A search ends on 6249.9999999996 as readily as on 6250, so a rounder number is preferred if it answers as well.
static Value conclude(Search *search, double number, Answer wanted) {
    double rounder = round_to_digits(number, 11);
    if (!search->is_whole && rounder != number && ask(search, rounder) == wanted)
        number = rounder;
    ask_keeping(search, number, true);
    return trial_value(search, number);
}

static Value solve(Search *search, double start, Answer here) {
    if (here == ANSWER_EXACT)
        return conclude(search, start, here);
    for (int direction = 1; direction >= -1; direction -= 2) {
        Edge edge = find_edge(search, start, here, direction);
        // A result that jumps over the value has an edge there too, but no solution.
        if (edge.is_found && ask(search, edge.far) != ANSWER_IMPOSSIBLE && search->mismatch < 1e-9)
            return conclude(search, edge.far, ANSWER_EXACT);
    }
    return value_no_answer();
}

// The last value in `direction` at which the condition holds.
static Value find_extreme(Search *search, double start, Answer here, int direction) {
    if (here == ANSWER_NO) {
        Edge back = find_edge(search, start, here, -direction);
        if (back.is_found && back.beyond == ANSWER_YES)
            return conclude(search, back.far, ANSWER_YES);
        Edge ahead = find_edge(search, start, here, direction);
        if (!ahead.is_found || ahead.beyond != ANSWER_YES)
            return value_no_answer();
        start = ahead.far;
    }
    Edge edge = find_edge(search, start, ANSWER_YES, direction);
    if (!edge.is_found && fabs(edge.near) >= HUGEST)
        return direction > 0 ? value_no_limit() : value_no_answer();
    return conclude(search, fabs(edge.near) <= TINIEST ? 0 : edge.near, ANSWER_YES);
}

// The name's own value is the natural start, unless it is what this search is to give.
static double choose_start(Search *search, Frame *frame, Type type) {
    const Definition *definition = slot_definition(frame->scenario, search->slot);
    search->bounds = definition ? definition->bounds : (Bounds){.low = -HUGE_VAL, .high = HUGE_VAL};
    search->is_whole = search->bounds.is_whole && !search->is_equation;
    search->sample = (Quantity){0, type.dimension, definition ? definition->unit : unit_for_dimension(type.dimension)};
    const Setting *setting = frame_setting(frame, search->slot);
    if (setting && (setting->value || !expr_reads_names(setting->statement->value))) {
        Value current = frame_cell(frame, search->slot)->value;
        if (current.kind == VALUE_NUMBER) {
            search->sample = current.quantity;
            search->sample.unit.exact = false;
            return search->is_whole ? round(current.quantity.number) : current.quantity.number;
        }
    }
    return fmin(fmax(unit_factor(search->sample.unit), search->bounds.low), search->bounds.high);
}

// Moves `start` to a value that is possible at all: a trial of 1B parameters is not, beside 3B active ones.
static Answer find_footing(Search *search, double *start) {
    Answer here = ask_keeping(search, *start, true);
    Value obstacle = search->obstacle;
    for (int direction = 1; direction >= -1 && here == ANSWER_IMPOSSIBLE && obstacle.kind != VALUE_MISSING;
         direction -= 2) {
        Edge edge = find_edge(search, *start, here, direction);
        if (edge.is_found) {
            *start = edge.far;
            here = edge.beyond;
        }
    }
    search->obstacle = obstacle;
    return here;
}

Value search_until(Scope *scope, const Expr *expr, uint64_t last_step) {
    const Expr *name = expr_argument(expr, 0), *question = expr_argument(expr, 1);
    Frame *frame = frame_of_reference(scope->frame, &name->as.reference);
    Search search = {.scope = scope,
                     .question = question,
                     .last_step = last_step,
                     .excess = NAN,
                     .is_equation = question->operation == OP_EQUAL && expr->operation == OP_SOLVE,
                     .target = frame,
                     .slot = name->as.reference.slot};
    unsigned marks = scope->marks;
    double start = choose_start(&search, frame, name->type);
    Answer here = find_footing(&search, &start);
    // Only what holds at the answer marks it.
    scope->marks = marks;
    Value result = here == ANSWER_IMPOSSIBLE ? search.obstacle
                   : search.is_equation      ? solve(&search, start, here)
                                        : find_extreme(&search, start, here, expr->operation == OP_LARGEST ? 1 : -1);
    const Sheet *sheet = frame->scenario->sheet;
    if (sheet->exhausted)
        return value_of_problem(sheet->exhausted);
    if (sheet_is_past(sheet, last_step))
        return value_no_answer();
    if (search.refusal.kind == VALUE_ERROR)
        return scope_blame(scope, expr, search.refusal);
    // The answer may lie where the question cannot be decided.
    bool is_unknown = search.met_unknown && !(search.is_equation && result.kind == VALUE_NUMBER);
    return is_unknown ? (Value){.kind = VALUE_UNKNOWN} : scope_blame(scope, expr, result);
}

Value evaluate_search(Scope *scope, const Expr *expr) {
    return search_until(scope, expr, 0);
}
