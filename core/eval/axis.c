// Lists an axis's stops, and opens a probe at one.
#include "core/eval/axis.h"

#include "core/check/lines.h"
#include "core/eval/rows.h"
#include "core/eval/usage.h"
#include "core/eval/what_if.h"
#include "core/sheet/preset_table.h"
#include "core/sheet/presets.h"

enum { ROUND_STOPS = 8 };

static void add_value(Scope *scope, Stops *stops, const Expr *expr) {
    Value value = evaluate_listed(scope, stops->axis->name, expr);
    if (value.kind == VALUE_ERROR && !stops->problem)
        stops->problem = value.as.problem;
    stops->interval.is_binary &= is_power_of_two(value.quantity.number);
    PUSH(scope_arena(scope), stops->listed, (Stop){value, .is_computed = expr->operation != OP_LITERAL});
}

// All the values of a name are the one that its preset gives, and the others that the preset lists beside it.
static void list_values(Scope *scope, Stops *stops) {
    const Axis *axis = stops->axis;
    size_t slot = axis->name->as.reference.slot;
    const Definition *definition = slot_definition(stops->home, slot);
    bool is_whole = definition && definition->bounds.is_whole;
    stops->interval = (Interval){.is_log = axis->range.is_log, .is_binary = is_whole, .is_whole = is_whole};
    const Expressions *values = &axis->values;
    const Setting *line = axis->is_all ? setting_of_preset(frame_setting(scope->frame, slot)) : NULL;
    slot_set_add(&scope->consulted, slot);
    if (line) {
        add_value(scope, stops, line->statement->value);
        values = &line->statement->choices;
    }
    FOR_EACH (Expr *const, expr, *values)
        add_value(scope, stops, *expr);
}

static void add_preset(Scope *scope, Stops *stops, const Preset *preset, Span span) {
    LoadedPreset *loaded = preset_load_checked(scope_sheet(scope), preset);
    if (!stops->axis->is_all || !loaded->is_unlisted)
        PUSH(scope_arena(scope), stops->listed, (Stop){.preset = loaded, .span = span});
}

static void list_names(Scope *scope, Stops *stops) {
    Sheet *sheet = scope_sheet(scope);
    const Axis *axis = stops->axis;
    PresetKind kind = axis->kind == AXIS_DEVICE ? PRESET_DEVICE : PRESET_MODEL;
    Presets all = axis->is_all ? presets_of_kind(sheet, scope_arena(scope), kind) : (Presets){0};
    // Advice does not draw on a project's other presets, which would then be published with the page.
    FOR_EACH (const Preset *, preset, all)
        if ((*preset)->built_in || !scope->is_built_in)
            add_preset(scope, stops, *preset, scope->is_built_in ? (Span){0} : axis->span);
    for (size_t i = 0; i < axis->names.count && !stops->problem; i++) {
        Word name = axis->names.items[i];
        const Preset *preset =
            axis->kind == AXIS_SCENARIO ? NULL : preset_require(sheet, scope_arena(scope), kind, name, &stops->problem);
        if (preset)
            add_preset(scope, stops, preset, name.span);
        else if (!stops->problem)
            PUSH(scope_arena(scope), stops->listed,
                 (Stop){.scenario = sheet_find_scenario(sheet, name, &stops->problem)});
    }
}

static DataTable *table_of_input(Scope *scope, Word name, const Diagnostic **problem) {
    const Definition *input = map_get(&scope_sheet(scope)->library->definitions_by_name, name.text);
    slot_set_add(&scope->consulted, input->slot);
    return preset_table(scope_sheet(scope), frame_setting(scope->frame, input->slot), problem);
}

static void list_rows(Scope *scope, Stops *stops) {
    Word name = stops->axis->names.items[0];
    DataTable *table = stops->axis->is_of_input ? table_of_input(scope, name, &stops->problem)
                                                : data_find(scope_sheet(scope), name, &stops->problem);
    if (table && !(stops->problem = rows_prepare(scope_sheet(scope), table)))
        stops->table = table;
}

Stops stops_all(Scope *scope, const Axis *axis, size_t points) {
    Stops stops = {.axis = axis, .home = scope->frame->scenario};
    if (axis->range.low) {
        stops.interval = interval_evaluate(scope, axis->name, &axis->range, true);
        if (!(stops.problem = stops.interval.problem))
            stops.numbers = interval_steps(scope_arena(scope), &stops.interval, points ? points : ROUND_STOPS, !points);
    } else {
        (axis->kind == AXIS_NAME ? list_values : axis->kind == AXIS_ROW ? list_rows : list_names)(scope, &stops);
    }
    stops.count = stops.table ? stops.table->row_count : stops.numbers.count + stops.listed.count;
    return stops;
}

Stop stops_at(const Stops *stops, size_t index) {
    index = stops->order ? stops->order[index] : index;
    if (stops->table)
        return (Stop){.table = stops->table, .row = index};
    return stops->numbers.count ? (Stop){interval_value(&stops->interval, stops->numbers.items[index])}
                                : stops->listed.items[index];
}

const char *stop_title(Arena *arena, Stop stop) {
    if (stop.table)
        return row_title(arena, stop.table, stop.row);
    if (stop.preset || stop.scenario)
        return stop.preset ? stop.preset->preset->title : stop.scenario->title;
    return value_format(arena, stop.value, stop.is_computed ? (Rounding){0} : AS_WRITTEN);
}

Frame *stop_enter(Frame *frame, const Stops *stops, size_t index, bool is_lasting) {
    World *probe = probe_open(frame->scenario->sheet, frame->world, is_lasting);
    if (!probe)
        return NULL;
    Stop stop = stops_at(stops, index);
    if (stop.scenario)
        return probe_frame(probe, frame_of_qualified(frame, &(Reference){.scenario = stop.scenario}));
    if (stop.preset || stop.table) {
        Frame *fork = probe_fork(probe, frame);
        if (stop.table)
            row_apply(fork, stop.table, stop.row);
        else
            fork_use(fork, stop.preset, stop.span);
        return fork;
    }
    const Expr *name = stops->axis->name;
    Frame *inner = probe_frame(probe, frame);
    if (frame->scenario == stops->home || expr_suits(name, stops->home, frame->scenario))
        probe_change(probe, frame_of_reference(frame, &name->as.reference), name->as.reference.slot, stop.value);
    else
        inner->problem = problem_foreign_name(probe->arena, name, frame->scenario);
    return inner;
}

void stop_leave(Frame *entered) {
    if (entered)
        probe_close(entered->scenario->sheet, entered->world);
}
