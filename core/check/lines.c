// Goes through each kind of line, and has its expressions checked.
#include "core/check/lines.h"

#include "core/check/call.h"
#include "core/sheet/own_names.h"
#include "core/sheet/presets.h"

static void check_control(Checker *checker, Statement *statement) {
    Expr *name = NEW(checker->arena, Expr);
    *name = (Expr){.operation = OP_NAME, .span = statement->name.span, .as.reference.name = statement->name.text};
    check_values(checker, name, &statement->slider, &statement->choices);
    statement->controlled = name->operation == OP_NAME ? name : NULL;
}

static void check_show(Checker *checker, Show *show) {
    FOR_EACH (Item, item, show->items)
        check_item(checker, item);
    FOR_EACH (Item, item, show->limits)
        check_item(checker, item);
    if (show->against.expr)
        check_item(checker, &show->against);
    if (show->group.expr)
        check_item(checker, &show->group);
    view_mention(checker->scenario->sheet, show->kind.text);
    check_axis(checker, &show->over, true);
    check_axis(checker, &show->by, true);
    check_values(checker, NULL, &show->range, &(Expressions){0});
    FOR_EACH (Item, item, show->title_values)
        check_item(checker, item);
    FOR_EACH (Item, item, show->caption_values)
        check_item(checker, item);
}

static void check_expectation(Checker *checker, Statement *statement) {
    check_condition(checker, statement->value, "`expect`");
    Expr *tolerance = statement->tolerance;
    if (!tolerance || statement->value->operation != OP_EQUAL)
        return;
    Type compared = expr_argument(statement->value, 0)->type;
    if (compared.kind > TYPE_NUMBER)
        check_report(checker,
                     problem_new(checker->arena, tolerance->span, "leave it out", "`within` needs numbers to compare"));
    check_as(checker, tolerance, "`within`", expr_is_percentage(tolerance) ? (Type){.kind = TYPE_NUMBER} : compared);
}

static void check_scenario(Scenario *scenario) {
    Checker checker = checker_for(scenario);
    FOR_EACH (Setting *, setting, scenario->own)
        check_setting(&checker, *setting);
    FOR_EACH (Statement *, override, scenario->overrides)
        if ((*override)->kind == STATEMENT_NEED)
            check_expression(&checker, (*override)->value);
        else if ((*override)->function)
            check_function(&checker, (*override)->function);
    FOR_EACH (Statement *, line, scenario->statements) {
        Statement *statement = *line;
        checker.mistake = &statement->mistake;
        if (statement_has_control(statement))
            check_control(&checker, statement);
        else if (statement->function)
            check_function(&checker, statement->function);
        else if (statement->kind == STATEMENT_SHOW)
            check_show(&checker, statement->show);
        else if (statement->kind == STATEMENT_EXPECT)
            check_expectation(&checker, statement);
        else if (statement->kind == STATEMENT_CAVEAT || statement->kind == STATEMENT_NEED)
            check_condition(&checker, statement->value, "a condition");
    }
}

void check_preset_lines(Arena *arena, const Library *library, const PresetLines *lines, Diagnostics *diagnostics) {
    Checker checker = {.arena = arena, .library = library, .diagnostics = diagnostics};
    FOR_EACH (const Statement *const, line, lines->settings) {
        check_value_for(&checker, (*line)->value, library->definitions.items[(*line)->slot]);
        check_figure_range(&checker, *line, library->definitions.items[(*line)->slot], (Type){0});
        FOR_EACH (Expr *const, choice, (*line)->choices)
            check_value_for(&checker, *choice, library->definitions.items[(*line)->slot]);
    }
    FOR_EACH (const Statement *const, line, lines->others)
        if ((*line)->kind == STATEMENT_CAVEAT)
            check_condition(&checker, (*line)->value, "a condition");
}

static void check_new_presets(Sheet *sheet) {
    FOR_EACH (PresetLines *, lines, sheet->unchecked)
        check_preset_lines(sheet->arena, sheet->library, *lines, sheet->diagnostics);
    sheet->unchecked.count = 0;
}

LoadedPreset *preset_load_checked(Sheet *sheet, const Preset *preset) {
    LoadedPreset *loaded = preset_load(sheet, preset);
    check_new_presets(sheet);
    return loaded;
}

void check_sheet(Sheet *sheet) {
    check_new_presets(sheet);
    FOR_EACH (Scenario *, scenario, sheet->scenarios)
        check_scenario(*scenario);
    check_new_presets(sheet);
}

// A preset's line may read any name. Every probe's set is flagged, and so meets one that is.
static void add_constrained(SlotSet *slots, const Expr *expr) {
    if (expr->operation == OP_LOOKUP)
        slot_set_flag(slots);
    if (expr->operation == OP_NAME)
        slot_set_add(slots, expr->as.reference.slot);
    FOR_EACH (Expr *const, argument, expr->arguments)
        add_constrained(slots, *argument);
}

static void check_definition(Checker *checker, Definition *definition) {
    check_as(checker, definition->formula, definition->name, definition->type);
    FOR_EACH (Alternative, alternative, definition->alternatives) {
        check_as(checker, alternative->formula, definition->name, definition->type);
        check_condition(checker, alternative->condition, "`instead`");
    }
    check_as(checker, definition->error_low, definition->name, definition->type);
    check_as(checker, definition->error_high, definition->name, definition->type);
    check_condition(checker, definition->premise, "`assumes`");
    FOR_EACH (Remark, caveat, definition->caveats) {
        check_condition(checker, caveat->condition, "a caveat");
        check_expression(checker, caveat->wording);
    }
    FOR_EACH (Remark, constraint, definition->constraints) {
        check_condition(checker, constraint->condition, "`require`");
        check_as(checker, constraint->wording, "`require`", (Type){.kind = TYPE_TEXT});
        add_constrained(definition->constrained, constraint->condition);
    }
}

static void check_declaration(Checker *checker, Declaration *declaration) {
    check_condition(checker, declaration->when, "`when`");
    check_condition(checker, declaration->need, "`need`");
    check_condition(checker, declaration->met, "`met`");
    check_as(checker, declaration->gap, "`gap`", (Type){.kind = TYPE_NUMBER});
    check_axis(checker, &declaration->axis, false);
    FOR_EACH (Field, field, declaration->fields) {
        check_item(checker, &field->item);
        check_as(checker, field->value, field->key, field->item.expr->type);
        check_condition(checker, field->condition, field->key);
    }
}

void check_formulas(Library *library, Diagnostics *diagnostics) {
    Checker checker = {.arena = library->arena, .library = library, .diagnostics = diagnostics};
    FOR_EACH (Definition *, definition, library->definitions)
        check_definition(&checker, *definition);
    for (DeclarationKind kind = 0; kind < DECLARATION_KINDS; kind++)
        FOR_EACH (const Declaration *, declaration, library->declarations[kind])
            check_declaration(&checker, (Declaration *)*declaration);
}
