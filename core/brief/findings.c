// Gathers a scenario's inputs and results as data.
#include "core/brief/findings.h"

#include "core/eval/usage.h"
#include "core/views/text/assumptions.h"
#include "core/views/text/term.h"
#include "core/views/text/verdict.h"

enum { AUDIENCES = FOR_PAGE | FOR_FINDINGS };

Reading reading_of(Arena *arena, Value value, const Item *item) {
    Reading reading = {.kind = READING_UNKNOWN, .unit = "", .text = value_format(arena, value, item->rounding)};
    if (!value_is_known(value)) {
        reading.unit = item->unit.exact ? unit_symbol(arena, item->unit, item->dimension) : "";
        return reading;
    }
    reading.kind = value.kind == VALUE_NUMBER ? READING_NUMBER
                   : value.kind == VALUE_TEXT ? READING_TEXT
                                              : READING_BOOLEAN;
    reading.number = value.quantity.number;
    reading.is_unloaded = value_is_unloaded(value);
    // The B of 8B is a way to write a count, not its unit.
    if (value.kind == VALUE_NUMBER && (item->unit.exact || unit_family(value.quantity.unit) != FAMILY_COUNT)) {
        reading.number = quantity_number(value.quantity);
        reading.unit = quantity_symbol(arena, value.quantity);
    }
    return reading;
}

void reading_add_spread(Reading *reading, Value value, Spread spread) {
    if (!spread.is_given)
        return;
    double factor = *reading->unit ? unit_factor(quantity_unit(value.quantity)) : 1;
    reading->has_range = true;
    reading->is_exact = spread.is_exact;
    reading->low = value_as_double(spread.low) / factor;
    reading->high = value_as_double(spread.high) / factor;
}

static Finding finding_of(View *view, const Cell *cell) {
    Scenario *scenario = view->scenario;
    Arena *arena = scenario->sheet->arena;
    const Setting *setting = cell->setting;
    bool is_figure = cell_formula(cell) && cell_formula(cell)->operation == OP_LITERAL;
    Finding finding = {.name = slot_name(scenario, cell->slot),
                       .label = slot_label(arena, scenario, cell->slot),
                       .reading =
                           reading_of(arena, cell->value, &(Item){.rounding = is_figure ? AS_WRITTEN : (Rounding){0}}),
                       .formula = cell_formula_text(cell->frame->cells[cell->slot]),
                       .span = setting && !setting_is_override(setting) ? setting->blame : scenario->span};
    if (cell->value.marks & MARK_RANGED)
        reading_add_spread(
            &finding.reading, cell->value,
            view_spread(view, view->frame, &(Item){slot_expr(arena, scenario, cell->slot)}, cell->value));
    const char *texts[] = {finding.name, finding.label, finding.reading.text, finding.formula,
                           setting ? setting->statement->note : NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        sheet_charge_text(scenario->sheet, texts[i]);
    return finding;
}

// The cell of a result that belongs in the findings: a main one, an author's own, or one that the page read.
static const Cell *result_at(View *view, size_t slot) {
    Scenario *scenario = view->scenario;
    const Definition *definition = slot_definition(scenario, slot);
    if (definition && definition->is_input)
        return NULL;
    if (definition && !definition->is_main)
        return scenario->uses ? scenario->uses[slot].asked_for : NULL;
    Scope scope = {.frame = scenario_frame(scenario)};
    Cell *cell = frame_cell(scope.frame, slot);
    scope_read(&scope, cell);
    if (cell->value.kind >= VALUE_MISSING)
        return NULL;
    usage_note(&scope, true, FOR_FINDINGS);
    return cell;
}

ScenarioFindings findings_of(Scenario *scenario) {
    View view = view_new(scenario, "", scenario->span, FOR_FINDINGS);
    Arena *arena = view.arena;
    ScenarioFindings findings = {
        .name = scenario->name, .parent = scenario->parent ? scenario->parent->name : NULL, .span = scenario->span};
    findings.verdict = scenario->verdict ? scenario->verdict : verdict_of(&view);
    sheet_charge_text(scenario->sheet, findings.verdict ? findings.verdict->text : NULL);
    for (size_t slot = 0; slot < scenario->slot_count && sheet_charge(scenario->sheet, 0); slot++) {
        const Cell *cell = result_at(&view, slot);
        bool is_own_figure = cell && !slot_definition(scenario, slot) && cell_is_figure(cell);
        if (cell && !is_own_figure && cell->value.kind < VALUE_MISSING)
            PUSH(arena, findings.results, finding_of(&view, cell));
    }
    Assumptions assumptions = assumptions_of(scenario, AUDIENCES);
    FOR_EACH (const Assumption, assumption, assumptions) {
        Finding finding = finding_of(&view, assumption->cell);
        finding.standing = standing_word(assumption->standing);
        finding.note = assumption->note;
        PUSH(arena, findings.inputs, finding);
    }
    findings.caveats = usage_caveats(scenario, AUDIENCES);
    FOR_EACH (const char *, caveat, findings.caveats)
        sheet_charge_text(scenario->sheet, *caveat);
    return findings;
}
