// Reads one figure of a preset that a text names.
#include "core/eval/lookup.h"

#include "core/check/lines.h"
#include "core/eval/numbers.h"
#include "core/sheet/presets.h"

static LoadedPreset *find_preset(Frame *frame, const Definition *key_name, const char *key) {
    Sheet *sheet = frame->scenario->sheet;
    // The title of the model in use needs no search.
    const Preset *model = frame->settings.model;
    const Preset *preset =
        key_name && key_name->titles == PRESET_MODEL && model && text_equal(model->title, key) ? model : NULL;
    bool is_of_any_kind = !key_name || key_name->names == PRESET_OTHER;
    for (PresetKind kind = PRESET_QUANT; is_of_any_kind && kind <= PRESET_OTHER && !preset; kind++)
        preset = preset_by_name(sheet, frame->world->arena, kind, key);
    for (PresetKind kind = is_of_any_kind ? PRESET_QUANT : key_name->names; kind <= PRESET_OTHER && !preset; kind++)
        if (is_of_any_kind || key_name->names == kind)
            preset = preset_find(sheet, frame->world->arena, kind, key);
    if (!preset && (!key_name || key_name->names == PRESET_OTHER))
        preset = preset_require_titled(sheet, frame->world->arena, PRESET_OTHER, key, &(const Diagnostic *){0});
    return preset ? preset_load_checked(sheet, preset) : NULL;
}

// The line that `lookup` reads for this key. When there is none, `preset` says whether the key named one at all.
static const Statement *find_line(Frame *frame, const Expr *lookup, const char *key, const LoadedPreset **preset) {
    const Expr *first = expr_argument(lookup, 0);
    const Reference *name = &first->as.reference;
    Cell *cell = first->operation == OP_NAME ? frame_cell(frame_of_reference(frame, name), name->slot) : NULL;
    if (cell && !cell->named)
        cell->named = find_preset(frame, slot_definition(frame->scenario, name->slot), key);
    *preset = cell ? cell->named : find_preset(frame, NULL, key);
    return *preset ? preset_line(*preset, expr_argument(lookup, 1)->as.reference.slot) : NULL;
}

static Value evaluate_line(Scope *scope, const Statement *line) {
    Cell *cell = scope->cell;
    const Definition *definition = cell && !cell->setting ? slot_definition(cell->frame->scenario, cell->slot) : NULL;
    if (definition && definition->is_input)
        cell->source = line;
    bool was_built_in = scope->is_built_in;
    scope->is_built_in = true;
    Value value = evaluate(scope, line->value);
    scope->is_built_in = was_built_in;
    return value;
}

Value evaluate_lookup(Scope *scope, const Expr *expr) {
    bool has_fallback = expr->arguments.count > 2;
    Read *before = scope->reads;
    Value key = evaluate_as(scope, expr_argument(expr, 0), (Type){.kind = TYPE_TEXT});
    const LoadedPreset *preset = NULL;
    const Statement *line = key.kind == VALUE_TEXT ? find_line(scope->frame, expr, key.as.text, &preset) : NULL;
    if (line)
        return evaluate_line(scope, line);
    if (has_fallback && key.kind == VALUE_MISSING)
        scope->reads = before;
    // A quantisation without its bits is a mistake, since the fallback would be another precision.
    bool needs_line = !preset || (preset->preset->kind == PRESET_QUANT && expr->type.dimension.information);
    if (has_fallback && (key.kind == VALUE_MISSING || !needs_line))
        return evaluate_as(scope, expr_argument(expr, 2), expr->type);
    if (key.kind != VALUE_TEXT)
        return key.kind == VALUE_UNKNOWN ? (Value){.kind = VALUE_UNKNOWN} : key;
    Arena *arena = scope_arena(scope);
    const char *name = expr_argument(expr, 1)->as.reference.name;
    return scope_blame(
        scope, expr,
        value_of_problem(
            preset ? problem_new(arena, (Span){0},
                                 text_format(arena, "pick another from `headroom list`, or set `%s` itself", name),
                                 "`%s` has no figure for `%s`", key.as.text, name)
                   : problem_new(arena, (Span){0}, "`headroom list` shows them all", "there is no preset named `%s`",
                                 key.as.text)));
}

const Expr *expr_taken(Frame *frame, const Expr *expr) {
    Operation operation = expr->operation;
    if (operation == OP_LIKE)
        return expr_argument(expr, 0);
    if (operation != OP_IF && operation != OP_EITHER && operation != OP_LOOKUP)
        return expr;
    Value first = evaluate_quickly(&(Scope){.frame = frame, .is_built_in = true}, expr_argument(expr, 0));
    const Expr *taken = NULL;
    const LoadedPreset *preset;
    const Statement *line =
        operation == OP_LOOKUP && first.kind == VALUE_TEXT ? find_line(frame, expr, first.as.text, &preset) : NULL;
    if (operation == OP_IF && first.kind == VALUE_BOOLEAN)
        taken = expr_argument(expr, value_is_true(first) ? 1 : 2);
    else if (operation == OP_EITHER)
        taken = expr_argument(expr, first.kind == VALUE_MISSING);
    else if (operation == OP_LOOKUP && (line || (expr->arguments.count > 2 && first.kind != VALUE_UNKNOWN)))
        taken = line ? line->value : expr_argument(expr, 2);
    return taken ? taken : expr;
}
