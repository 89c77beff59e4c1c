// Follows the reads of evaluated cells to find what a page relies on.
#include "core/eval/usage.h"

#include "core/eval/numbers.h"

Use *scenario_use(Scenario *scenario, size_t slot) {
    if (!scenario->uses)
        scenario->uses = NEW_ARRAY(scenario->sheet->arena, Use, scenario->slot_count);
    return &scenario->uses[slot];
}

// The figures of a preset that a sweep brought in are not the scenario's.
static void note_cell(const Cell *cell, Audience audience) {
    Scenario *scenario = cell->frame->scenario;
    if (cell->setting && cell->setting->layer >= LAYER_OF_PROBES)
        slot_set_add(&cell->setting->loaded->compared, cell->slot);
    else if (!cell->is_changed && !cell->setting && cell->frame->is_fork)
        scenario_use(scenario, cell->slot)->audiences_elsewhere |= audience;
    else if (!cell->is_changed)
        scenario_use(scenario, cell->slot)->audiences |= audience;
    if (audience == FOR_PAGE && !cell->setting && !cell->is_changed)
        slot_set_merge(&scenario->consulted, &cell->consulted);
}

// Without recursion, because a chain of names can be as long as the page. Each cell is followed once for an audience.
void usage_note(const Scope *scope, bool computes, Audience audience) {
    if (audience == FOR_NOBODY)
        return;
    Arena *arena = scope_arena(scope);
    LIST(const Read *) pending = {0};
    for (const Read *read = scope->reads; read; computes = true) {
        for (; read; read = read->next) {
            Cell *cell = read->cell;
            if (cell->setting && computes && audience == FOR_PAGE)
                cell->setting->is_read = true;
            if (cell->audiences & audience || cell->value.kind == VALUE_MISSING)
                continue;
            cell->audiences |= audience;
            note_cell(cell, audience);
            if (cell->reads)
                PUSH(arena, pending, cell->reads);
        }
        read = pending.count ? pending.items[--pending.count] : NULL;
    }
    if (audience == FOR_PAGE && scope->is_built_in)
        slot_set_merge(&scope->frame->scenario->consulted, &scope->consulted);
    for (const Read *read = scope->reads; read && audience == FOR_PAGE && !scope->is_built_in; read = read->next)
        if (!read->cell->frame->outer)
            scenario_use(read->cell->frame->scenario, read->cell->slot)->asked_for = read->cell;
}

bool scenario_uses(const Scenario *scenario, size_t slot, unsigned audiences) {
    return scenario->uses && scenario->uses[slot].audiences & audiences;
}

static const char *quote_name(Arena *arena, const Cell *cell, const Scenario *home) {
    const Scenario *scenario = cell->frame->scenario;
    const Definition *definition = slot_definition(scenario, cell->slot);
    const char *name = slot_name(scenario, cell->slot);
    if (home && !text_equal(scenario->name, home->name))
        name = text_format(arena, "%s.%s", scenario->name, name);
    if (definition && definition->partner && cell->value.kind == VALUE_MISSING)
        return text_format(arena, "`%s` (or `%s`)", name, definition->partner->name);
    return text_format(arena, "`%s`", name);
}

const Diagnostic *usage_explain_missing(const Scope *scope, const Expr *expr) {
    Arena *arena = scope->frame->world->arena;
    Strings names = {0};
    const Cell *first = NULL;
    Cells cells = cells_behind(arena, scope->reads, NULL, 0);
    FOR_EACH (Cell *, each, cells) {
        const Cell *cell = *each;
        if (cell->value.kind != VALUE_MISSING || cell_formula(cell))
            continue;
        if (cell->frame->scenario->mistake)
            return cell->frame->scenario->mistake;
        strings_add_once(arena, &names, quote_name(arena, cell, scope->frame->scenario));
        first = first ? first : cell;
    }
    if (!first)
        return problem_new(arena, expr->span, "set its inputs in the scenario block",
                           "this needs an input that is not set");
    const char *name = slot_name(first->frame->scenario, first->slot), *list = text_join(arena, &names, "and");
    const char *hint = text_format(
        arena, "add `%s = …` to the scenario, or `use` a preset that has it; if it is not published, `%s = unknown`",
        name, name);
    if (expr->operation == OP_NAME && expr->as.reference.slot == first->slot)
        return problem_new(arena, expr->span, hint, "%s is not set", list);
    return problem_new(arena, expr->span, hint, "`%s` needs %s, which %s not set",
                       expr->operation == OP_NAME ? expr->as.reference.name : expr_source(arena, expr), list,
                       names.count > 1 ? "are" : "is");
}

Value evaluate_needed(Scope *scope, const Expr *expr) {
    Scope own = {.frame = scope->frame, .is_built_in = scope->is_built_in};
    Value value = evaluate(&own, expr);
    if (value.kind == VALUE_MISSING)
        value = value_of_problem(usage_explain_missing(&own, expr));
    scope_adopt(scope, &own);
    return value_at(scope_arena(scope), value, expr->span);
}

Strings usage_lacking(const Scope *scope, ValueKind kind) {
    Arena *arena = scope_arena(scope);
    Strings names = {0};
    Cells cells = cells_behind(arena, scope->reads, NULL, 0);
    FOR_EACH (Cell *, cell, cells)
        if ((*cell)->value.kind == kind && (kind == VALUE_UNKNOWN ? cell_is_figure(*cell) : !cell_formula(*cell)))
            strings_add_once(arena, &names, quote_name(arena, *cell, NULL));
    return names;
}

typedef struct {
    Strings texts;
    Map seen;
} Caveats;

static void add_caveat(Arena *arena, Caveats *caveats, const char *text) {
    if (!text || map_get(&caveats->seen, text))
        return;
    map_put(arena, &caveats->seen, text, text);
    PUSH(arena, caveats->texts, text);
}

// NULL if a value in it is lacking.
static const char *caveat_text(Scope *scope, const Remark *caveat) {
    Value words = caveat->wording ? evaluate_aside(scope, caveat->wording) : value_text(caveat->text);
    return words.kind == VALUE_TEXT ? words.as.text : NULL;
}

// What holds for the scenario's own device says nothing about those that a sweep put in its place.
static bool is_relied_on(const Scenario *scenario, size_t slot, const Remark *caveat, unsigned audiences) {
    bool is_general = !caveat->condition && !caveat->wording;
    return scenario_uses(scenario, slot, audiences) ||
           (is_general && scenario->uses && scenario->uses[slot].audiences_elsewhere & audiences);
}

static void add_caveats(Caveats *caveats, Frame *frame, unsigned audiences) {
    const Scenario *scenario = frame->scenario;
    const Sheet *sheet = scenario->sheet;
    Scope scope = {.frame = frame};
    FOR_EACH (const struct ScenarioCaveat, caveat, scenario->caveats)
        if ((audiences || caveat->statement->value) && evaluate_applies(&scope, caveat->statement->value))
            add_caveat(sheet->arena, caveats, caveat->statement->note);
    FOR_EACH (const Definition *const, definition, sheet->library->caveated)
        FOR_EACH (const Remark, caveat, (*definition)->caveats)
            if ((audiences ? is_relied_on(scenario, (*definition)->slot, caveat, audiences) : caveat->is_pressing) &&
                evaluate_applies(&scope, caveat->condition))
                add_caveat(sheet->arena, caveats, caveat_text(&scope, caveat));
}

Strings usage_caveats(Scenario *scenario, unsigned audiences) {
    Caveats caveats = {0};
    Frame *frame = scenario_frame(scenario);
    add_caveats(&caveats, frame, audiences);
    for (size_t i = 0; i < scenario->jobs.count; i++)
        add_caveats(&caveats, frame_job(frame, i), audiences);
    return caveats.texts;
}
