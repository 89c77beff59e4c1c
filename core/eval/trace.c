// Follows the expressions that were evaluated in a probe, and keeps the operations that depend on its change.
#include "core/eval/trace.h"

#include "core/eval/lookup.h"
#include "core/eval/numbers.h"
#include "core/language/arithmetic.h"

enum { FIXED = -1, DEEPEST = 150, FREE_RECORDINGS = 6, REPLAYS_PER_RECORDING = 4 };

// `result = left OPERATION right`, as places in the trace's numbers. A comparison must give what it gave before.
typedef struct TraceStep {
    Operation operation; // OP_NAME only checks that `left` is within `bounds`
    int left, right, result;
    const Bounds *bounds;
} TraceStep;

// Only numbers vary. Everything else follows from comparisons, and so is fixed.
typedef struct Traced {
    Value value;
    int place; // or FIXED
} Traced;

enum { UNSEEN, IN_PROGRESS, SEEN };

typedef struct {
    Trace *trace;
    Frame *frame;
    size_t swept; // the slot
    struct Seen {
        int state, place;
    } * seen; // by slot
    int depth;
    bool has_failed;
} Recorder;

static int give_up(Recorder *recorder) {
    recorder->has_failed = true;
    return FIXED;
}

static int add_number(Trace *trace, double number) {
    PUSH(trace->arena, trace->numbers, number);
    return (int)trace->numbers.count - 1;
}

static double result_of(const TraceStep *step, const double *numbers) {
    return arithmetic_of_numbers(step->operation, numbers[step->left], step->right == FIXED ? 1 : numbers[step->right]);
}

// Each of these gives the place of the expression's number, or FIXED.
static int follow(Recorder *recorder, const Expr *expr);

static int follow_arithmetic(Recorder *recorder, const Expr *expr) {
    Trace *trace = recorder->trace;
    size_t count = expr->arguments.count;
    int *places = arena_reserve(recorder->frame->world->arena, count * sizeof *places);
    bool varies = false, is_missing = false, is_plain = !expr->is_loose && expr->operation != OP_MIX;
    for (size_t i = 0; i < count; i++)
        varies |= (places[i] = follow(recorder, expr_argument(expr, i))) != FIXED;
    if (!varies || recorder->has_failed)
        return FIXED;
    for (size_t i = 0; i < count; i++) {
        if (places[i] != FIXED)
            continue;
        Value value = evaluate_quickly(&(Scope){.frame = recorder->frame, .is_built_in = true}, expr_argument(expr, i));
        is_missing |= value.kind == VALUE_MISSING;
        is_plain &= value.kind == VALUE_NUMBER || value.kind == VALUE_MISSING || value_is_no_limit(value);
        places[i] = add_number(trace, value.quantity.number);
    }
    if (!is_plain || is_missing)
        return is_plain ? FIXED : give_up(recorder);
    int place = places[0];
    for (size_t i = count > 1; i < count; i++) {
        TraceStep step = {expr->operation, place, i ? places[i] : FIXED};
        double result = result_of(&step, trace->numbers.items);
        recorder->has_failed |= !isfinite(result);
        place = step.result = add_number(trace, result);
        PUSH(trace->arena, trace->steps, step);
    }
    return operation_is_comparison(expr->operation) ? FIXED : place;
}

static int follow_formula(Recorder *recorder, const Cell *cell, const Definition *definition) {
    for (size_t i = 0; definition && !cell->setting && i < definition->alternatives.count; i++)
        if (!cell->alternative || i < cell->alternative)
            follow(recorder, definition->alternatives.items[i].condition);
    int place = cell_formula(cell) ? follow(recorder, cell_formula(cell)) : FIXED;
    bool is_rounded = cell->setting && definition && definition->bounds.is_whole;
    if (place != FIXED && (is_rounded || recorder->trace->numbers.items[place] != value_as_double(cell->value)))
        return give_up(recorder);
    return place;
}

static int follow_cell(Recorder *recorder, const Cell *cell) {
    struct Seen *seen = &recorder->seen[cell->slot];
    if (cell->frame != recorder->frame)
        return FIXED;
    if (seen->state == IN_PROGRESS || cell->value.kind == VALUE_ERROR)
        return give_up(recorder);
    if (seen->state == UNSEEN) {
        const Definition *definition = slot_definition(cell->frame->scenario, cell->slot);
        seen->state = IN_PROGRESS;
        *seen = (struct Seen){SEEN, cell->slot == recorder->swept ? 0 : follow_formula(recorder, cell, definition)};
        if (definition && seen->place != FIXED)
            PUSH(recorder->trace->arena, recorder->trace->steps,
                 (TraceStep){OP_NAME, seen->place, .bounds = &definition->bounds});
        if (definition && definition->premise && !cell->setting && !cell->is_changed)
            follow(recorder, definition->premise);
    }
    return seen->place;
}

// The first argument decides what else is evaluated.
static int follow_choice(Recorder *recorder, const Expr *expr) {
    Operation operation = expr->operation;
    const Expr *first = expr_argument(expr, 0);
    int place = follow(recorder, first);
    if (recorder->has_failed)
        return FIXED;
    if (operation == OP_AND || operation == OP_OR) {
        Value left = evaluate_quickly(&(Scope){.frame = recorder->frame, .is_built_in = true}, first);
        return (operation == OP_AND ? value_is_false : value_is_true)(left) ? FIXED
                                                                            : follow(recorder, expr_argument(expr, 1));
    }
    const Expr *taken = expr_taken(recorder->frame, expr);
    return taken == first ? place : taken == expr ? FIXED : follow(recorder, taken);
}

// What the trace cannot follow must not depend on the change.
static int require_fixed(Recorder *recorder, const Expr *expr) {
    Scope scope = {.frame = recorder->frame, .is_built_in = true};
    bool is_error = evaluate(&scope, expr).kind == VALUE_ERROR;
    return is_error || slot_sets_meet(&scope.consulted, &recorder->frame->world->changed) ? give_up(recorder) : FIXED;
}

static int follow(Recorder *recorder, const Expr *expr) {
    Operation operation = expr->operation;
    if (recorder->has_failed || recorder->depth == DEEPEST)
        return give_up(recorder);
    if (operation == OP_LITERAL || operation == OP_GIVEN || operation == OP_STATED)
        return FIXED;
    recorder->depth++;
    int place;
    if (operation == OP_NAME && !expr->as.reference.scenario)
        place = follow_cell(recorder, frame_cell(recorder->frame, expr->as.reference.slot));
    else if (operation == OP_HOST || operation == OP_LIKE)
        place = follow(recorder, expr_argument(expr, 0));
    else if (operation == OP_NAME || operation > OP_LOOKUP)
        place = require_fixed(recorder, expr);
    else
        place = (operation <= OP_MIX ? follow_arithmetic : follow_choice)(recorder, expr);
    recorder->depth--;
    return place;
}

// A pin may be lifted at one value and not at another, and other frames have cells of their own.
static bool can_be_recorded(const Frame *frame, const Axis *axis) {
    const World *probe = frame->world;
    return axis->range.low && !axis->name->as.reference.scenario && !frame->problem && !probe->refusal &&
           !frame->host && probe->frames == frame && !frame->next &&
           !slot_sets_meet(&probe->changed, &frame->scenario->sheet->pinned);
}

void trace_record(Trace *trace, Frame *frame, const Axis *axis, const Items *items, const Value *values) {
    trace->is_ready = false;
    if (trace->recordings >= FREE_RECORDINGS + trace->replays / REPLAYS_PER_RECORDING || !can_be_recorded(frame, axis))
        return;
    trace->recordings++;
    trace->steps.count = trace->numbers.count = trace->results.count = 0;
    add_number(trace, frame_cell(frame, axis->name->as.reference.slot)->value.quantity.number);
    Recorder recorder = {trace, frame, axis->name->as.reference.slot,
                         NEW_ARRAY(frame->world->arena, struct Seen, frame->scenario->slot_count)};
    follow(&recorder, axis->name);
    FOR_EACH (const Definition *const, definition, frame->scenario->sheet->library->constrained)
        if (frame->settings.by_slot[(*definition)->slot])
            FOR_EACH (const Remark, constraint, (*definition)->constraints)
                follow(&recorder, constraint->condition);
    for (size_t i = 0; i < items->count; i++) {
        int place = follow(&recorder, items->items[i].expr);
        recorder.has_failed |= values[i].kind == VALUE_ERROR || (place != FIXED && values[i].kind != VALUE_NUMBER);
        PUSH(trace->arena, trace->results, (Traced){values[i], place});
    }
    trace->is_ready = !recorder.has_failed && !frame->next && frame->world->frames == frame;
}

static bool take_step(const TraceStep *step, double *numbers) {
    if (step->operation == OP_NAME)
        return bounds_contain(step->bounds, numbers[step->left]);
    double result = result_of(step, numbers);
    if (operation_is_comparison(step->operation))
        return result == numbers[step->result];
    numbers[step->result] = result;
    return isfinite(result);
}

bool trace_replay(Trace *trace, Sheet *sheet, Value stop, Value *values) {
    if (!trace->is_ready || stop.kind != VALUE_NUMBER || !sheet_charge(sheet, trace->steps.count))
        return false;
    double *numbers = trace->numbers.items;
    numbers[0] = stop.quantity.number;
    FOR_EACH (const TraceStep, step, trace->steps)
        if (!take_step(step, numbers))
            return false;
    FOR_EACH (const Traced, result, trace->results) {
        *values = result->value;
        if (result->place != FIXED)
            values->quantity.number = numbers[result->place];
        values++;
    }
    trace->replays++;
    return true;
}
