// Evaluates an axis's condition and key at each stop, and keeps and orders the stops by them.
#include "core/eval/selection.h"

#include <stdlib.h>

#include "core/eval/numbers.h"
#include "core/eval/rows.h"
#include "core/eval/trace.h"
#include "core/eval/usage.h"
#include "core/eval/what_if.h"

typedef struct {
    const Value *key;
    size_t place, index;
    int direction;
} Ranked;

static int compare_ranked(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    bool has_key = value_can_be_ordered(*a->key);
    if (has_key != value_can_be_ordered(*b->key))
        return has_key ? -1 : 1;
    if (value_is_unloaded(*a->key) != value_is_unloaded(*b->key))
        return value_is_unloaded(*a->key) ? 1 : -1;
    double x = a->key->quantity.number, y = b->key->quantity.number;
    int order = a->key->kind == VALUE_TEXT && b->key->kind == VALUE_TEXT ? strcmp(a->key->as.text, b->key->as.text)
                                                                         : (x > y) - (x < y);
    return has_key && order ? order * a->direction : a->place < b->place ? -1 : 1;
}

void stops_sort(Arena *arena, Stops *stops, const Value *keys, bool is_descending) {
    Ranked *ranked = NEW_ARRAY(arena, Ranked, stops->count);
    for (size_t i = 0; i < stops->count; i++)
        ranked[i] = (Ranked){&keys[i], i, stops->order ? stops->order[i] : i, is_descending ? -1 : 1};
    qsort(ranked, stops->count, sizeof *ranked, compare_ranked);
    stops->order = NEW_ARRAY(arena, size_t, stops->count);
    for (size_t i = 0; i < stops->count; i++)
        stops->order[i] = ranked[i].index;
}

// What to keep of an axis, and what to sort that by. Each expression may be NULL.
typedef struct {
    const Expr *where, *key;
    bool is_unchecked; // see stops_to_try
} Selection;

// The answer at a stop does not depend on the outer values of the names that the stop sets.
static void forget_overwritten(Scope *scope, const Frame *stop) {
    const World *probe = stop->world;
    bool is_alone = probe->frames == stop && !stop->next && stop->is_fork;
    if (is_alone && !stop->settings.has_pins && !slot_sets_meet(&scope_sheet(scope)->pinned, &probe->changed))
        slot_set_remove(&scope->consulted, &probe->changed);
}

// The key; or what stands in for the condition, where that is not true. `is_kept` says which. The figures that
// the first condition and the first key read stand for those of all.
static Value evaluate_stop(Scope *scope, Frame *frame, const Selection *selection, const bool keeps_reads[2],
                           bool *is_kept) {
    Scope own = *scope;
    own.consulted = (SlotSet){0};
    Expr always = {.as.literal = value_boolean(true)};
    Value value = value_boolean(true);
    if (selection->is_unchecked) {
        Scope inner = {.frame = frame, .is_built_in = true};
        *is_kept = !selection->where || value_is_true(value = evaluate_quickly(&inner, selection->where));
        return value_keep(scope_arena(scope),
                          *is_kept && selection->key ? evaluate_quickly(&inner, selection->key) : value);
    }
    if (selection->where || !selection->key)
        value = probe_evaluate(&own, frame, selection->where ? selection->where : &always, keeps_reads[0]);
    // A model that does not load meets no condition on its speed.
    if (value_is_true(value) && value.marks & MARK_UNLOADED && !scope->is_built_in)
        value.quantity.number = 0;
    *is_kept = value_is_true(value);
    scope->marks |= value.marks & MARK_RANGED;
    if (*is_kept && selection->key)
        value = probe_evaluate(&own, frame, selection->key, keeps_reads[1]);
    forget_overwritten(&own, frame);
    scope->reads = own.reads;
    slot_set_merge(&scope->consulted, &own.consulted);
    return value;
}

static const Diagnostic *problem_at_stop(Arena *arena, const Stops *stops, size_t index, const Diagnostic *problem) {
    Stop stop = stops_at(stops, index);
    if (!stop.table || problem->span.source == data_origin(stop.table, 0, stop.table->columns.items).span.source)
        return problem;
    Span row = data_origin(stop.table, stop.row, stop.table->columns.items).span;
    return problem_new(arena, problem->span, problem->hint, "%s, for the row on line %zu of `%s`", problem->message,
                       span_position(row).line, stop.table->line->path.text);
}

static void record_stop(Trace *trace, Frame *frame, const Axis *axis, const Selection *selection, Value value,
                        bool is_kept) {
    Expr always = {.as.literal = value_boolean(true)};
    Item items[] = {{selection->where ? (Expr *)selection->where : &always}, {(Expr *)selection->key}};
    Value values[] = {is_kept ? value_boolean(true) : value, value};
    trace_record(trace, frame, axis, &(Items){items, 1 + (is_kept && selection->key)}, values);
}

static bool replay_stop(Trace *trace, Sheet *sheet, Value stop, Value *value, bool *is_kept) {
    Value values[2];
    if (!trace_replay(trace, sheet, stop, values))
        return false;
    *is_kept = value_is_true(values[0]);
    *value = values[trace->results.count - 1];
    return true;
}

// A stop whose condition is unknown is left out. So is one that is impossible, unless the author listed it. It is a
// mistake if no stop has the inputs for the condition, or none that is kept those for the key.
static void visit_stops(Scope *scope, Stops *stops, Selection selection, StopVisitor *visit, void *context) {
    Arena *arena = scope_arena(scope);
    const Diagnostic *failures[2] = {0}; // of the condition, and of the key
    size_t counts[2] = {0}, passed = 0;
    Trace trace = {.arena = arena};
    for (size_t i = 0; i < stops->count && !stops->problem && sheet_charge(scope_sheet(scope), 1); i++) {
        if (sheet_is_past(scope_sheet(scope), stops->last_step))
            break;
        bool is_kept = false;
        Value value;
        if (!trace.is_ready || !replay_stop(&trace, scope_sheet(scope), stops_at(stops, i).value, &value, &is_kept)) {
            Frame *frame = stop_enter(scope->frame, stops, i, false);
            value = frame ? evaluate_stop(scope, frame, &selection, (bool[]){i == 0, passed == 0}, &is_kept)
                          : value_probes_too_deep(arena);
            if (value.kind == VALUE_MISSING && !failures[is_kept])
                failures[is_kept] = value_keep(arena, evaluate_needed(&(Scope){.frame = frame},
                                                                      is_kept ? selection.key : selection.where))
                                        .as.problem;
            if (frame && (is_kept || !(value.marks & MARK_UNLOADED)))
                record_stop(&trace, frame, stops->axis, &selection, value, is_kept);
            stop_leave(frame);
        }
        if (value.kind == VALUE_ERROR && !stops->axis->is_all && !scope->is_built_in)
            stops->problem = problem_at_stop(arena, stops, i, value.as.problem);
        failures[is_kept] = value.kind == VALUE_ERROR && !failures[is_kept] ? value.as.problem : failures[is_kept];
        counts[is_kept] += value.kind >= VALUE_MISSING;
        passed += is_kept;
        if (is_kept && value.kind != VALUE_ERROR)
            visit(context, i, value);
    }
    if (!stops->problem)
        stops->problem = counts[0] == stops->count ? failures[0] : counts[1] == passed ? failures[1] : NULL;
}

typedef struct {
    Arena *arena;
    const Stops *stops;
    LIST(size_t) order;
    LIST(Value) keys;
} Kept;

static void keep(void *context, size_t index, Value key) {
    Kept *kept = context;
    PUSH(kept->arena, kept->order, kept->stops->order ? kept->stops->order[index] : index);
    PUSH(kept->arena, kept->keys, key);
}

static void select_stops(Scope *scope, Stops *stops, bool is_unchecked) {
    const Axis *axis = stops->axis;
    Kept kept = {scope_arena(scope), stops};
    visit_stops(scope, stops, (Selection){axis->where, axis->sort, is_unchecked}, keep, &kept);
    stops->order = kept.order.items;
    stops->count = kept.order.count;
    if (axis->sort && stops->count)
        stops_sort(kept.arena, stops, kept.keys.items, axis->is_descending);
}

static void keep_top(Scope *scope, Stops *stops) {
    const Expr *top = stops->axis->top;
    Value most = evaluate_needed(scope, top);
    double count = value_as_double(most);
    if (!(count >= 1 && count == floor(count)))
        stops->problem = most.kind == VALUE_ERROR ? most.as.problem
                                                  : problem_new(scope_arena(scope), top->span, "for example `top 5`",
                                                                "`top` needs a whole number, at least 1");
    else if (count < (double)stops->count)
        stops->count = (size_t)count;
}

static Stops finish(Sheet *sheet, Stops stops) {
    if (!sheet_charge(sheet, stops.count))
        stops.problem = sheet->exhausted;
    stops.count = stops.problem ? 0 : stops.count;
    return stops;
}

static Stops select_and_cut(Scope *scope, Stops stops, bool is_unchecked) {
    const Axis *axis = stops.axis;
    if (!stops.problem && (axis->where || axis->sort || (axis->is_all && !is_unchecked)))
        select_stops(scope, &stops, is_unchecked);
    if (!stops.problem && axis->top)
        keep_top(scope, &stops);
    return finish(scope_sheet(scope), stops);
}

Stops stops_list(Scope *scope, const Axis *axis, size_t points) {
    return select_and_cut(scope, stops_all(scope, axis, points), false);
}

// Under `top`, an impossible stop must not take one of the places.
Stops stops_to_try(Scope *scope, Stops candidates) {
    return select_and_cut(scope, candidates, !candidates.axis->top);
}

// A sum over a handful of round values would mean nothing.
Stops stops_visit(Scope *scope, const Axis *axis, const Expr *value, StopVisitor *visit, void *context) {
    if (axis->range.low && !axis->range.step && !axis->range.points)
        return (Stops){axis, .problem = problem_new(scope_arena(scope), axis->span,
                                                    "add `every 1` or `points 20`, or list the values after `in`",
                                                    "this range does not say which of its values count")};
    bool is_ordered = axis->sort || axis->top;
    Stops stops = is_ordered ? stops_list(scope, axis, 0) : stops_all(scope, axis, 0);
    if (!stops.problem)
        visit_stops(scope, &stops, (Selection){is_ordered ? NULL : axis->where, value}, visit, context);
    return finish(scope_sheet(scope), stops);
}
