// Works out each control's stops or options, and which of them is current.
#include "core/views/control.h"

#include <math.h>

#include "core/check/lines.h"
#include "core/eval/pins.h"
#include "core/eval/range.h"
#include "core/eval/usage.h"
#include "core/eval/what_if.h"
#include "core/sheet/presets.h"
#include "core/sheet/resolve.h"
#include "core/views/action.h"
#include "core/views/catalogue.h"
#include "core/views/follows.h"
#include "core/views/prose.h"
#include "core/views/view.h"

enum { SLIDER_STOPS = 100 };

static Control *control_new(View *view, const char *name, const char *label) {
    Control *control = NEW(view->arena, Control);
    control->key = text_format(view->arena, "%s.%s", view->scenario->name, name);
    control->label = label;
    control->text = "";
    control->vocabulary = &view->scenario->sheet->vocabulary;
    return control;
}

static void add_option(View *view, Control *control, Option option) {
    PUSH(view->arena, control->options, option);
}

// A current value that is not on offer becomes one more option, so that the control never shows a wrong one.
static void select_option(View *view, Control *control, Option option) {
    control->text = option.value;
    control->selected = 0;
    while (control->selected < control->options.count &&
           !text_equal_ignoring_case(control->options.items[control->selected].value, option.value))
        control->selected++;
    if (control->selected == control->options.count)
        add_option(view, control, option);
}

static Value value_of_setting(View *view, const Setting *setting) {
    return setting && setting->statement->value ? evaluate(&(Scope){.frame = view->frame}, setting->statement->value)
                                                : (Value){.kind = VALUE_MISSING};
}

// The value that the name has on the page as its author wrote it, or in the preset that was chosen.
static Value written_value(View *view, size_t slot) {
    const Setting *setting = view->scenario->settings.by_slot[slot];
    while (setting && setting_is_override(setting) && !setting->loaded)
        setting = setting->replaced;
    return value_of_setting(view, setting);
}

// Whether the name is set from outside to what it would be anyway.
static bool is_redundant(View *view, size_t slot) {
    const Setting *setting = view->scenario->settings.by_slot[slot];
    if (!setting || !setting_is_override(setting) || setting->loaded || setting->owner != view->scenario)
        return false;
    const Expr *usual = setting->definition && !setting->definition->partner ? setting->definition->formula : NULL;
    Value now = value_of_setting(view, setting), without = value_of_setting(view, setting->replaced);
    if (!setting->replaced && usual && usual->operation == OP_LITERAL)
        without = usual->as.literal;
    return now.kind == without.kind && value_is_known(now) &&
           (now.kind == VALUE_TEXT ? text_equal_ignoring_case(now.as.text, without.as.text)
                                   : nearly_equal(now.quantity.number, without.quantity.number));
}

static Option number_option(View *view, Value value) {
    return (Option){value_format(view->arena, value, AS_WRITTEN), value_literal(view->arena, value)};
}

// Keeps the list in rising order, and without repeats.
static void insert_number(Arena *arena, Numbers *numbers, double number) {
    size_t at = 0;
    while (at < numbers->count && numbers->items[at] < number && !nearly_equal(numbers->items[at], number))
        at++;
    if (at < numbers->count && nearly_equal(numbers->items[at], number))
        return;
    PUSH(arena, *numbers, number);
    memmove(numbers->items + at + 1, numbers->items + at, (numbers->count - 1 - at) * sizeof number);
    numbers->items[at] = number;
}

// The sizes that the preset lists for the name, with its own.
static void add_sizes(View *view, Control *control, size_t slot, Numbers *stops) {
    const Setting *line = setting_of_preset(view->scenario->settings.by_slot[slot]);
    Value size = value_of_setting(view, line);
    if (!line || size.kind != VALUE_NUMBER || !line->statement->choices.count)
        return;
    Numbers sizes = {0};
    PUSH(view->arena, sizes, size.quantity.number);
    FOR_EACH (Expr *const, choice, line->statement->choices) {
        Value other = evaluate(&(Scope){.frame = view->frame}, *choice);
        if (other.kind == VALUE_NUMBER)
            insert_number(view->arena, &sizes, other.quantity.number);
    }
    FOR_EACH (const double, number, sizes) {
        size.quantity.number = *number;
        PUSH(view->arena, control->sizes, number_option(view, size));
        insert_number(view->arena, stops, *number);
    }
}

static bool is_computed(View *view, size_t slot) {
    const Expr *formula = cell_formula(frame_cell(view->frame, slot));
    return formula && formula->operation != OP_LITERAL;
}

static Value rounded(Value value) {
    double shown = quantity_number(value.quantity);
    value.quantity.number *= shown == 0 || shown == floor(shown) ? 1 : round_to_digits(shown, USUAL_DIGITS + 1) / shown;
    return value;
}

// The author's own value is always a stop, so that a reader can slide back to it.
static void fill_slider(View *view, Control *control, const Statement *line, Value current) {
    Interval interval = interval_evaluate(&(Scope){.frame = view->frame}, line->controlled, &line->slider, false);
    view_fail_with(view, interval.problem);
    if (view->problem)
        return;
    size_t slot = line->controlled->as.reference.slot;
    const Definition *definition = slot_definition(view->scenario, slot);
    control->kind = CONTROL_SLIDER;
    control->is_binary = interval.is_binary;
    control->is_sold_size = definition && definition->describes == PRESET_DEVICE;
    Numbers stops = interval_steps(view->arena, &interval, SLIDER_STOPS, true);
    Value written = written_value(view, slot);
    if (written.kind == VALUE_NUMBER)
        insert_number(view->arena, &stops, written.quantity.number);
    add_sizes(view, control, slot, &stops);
    double now = current.kind == VALUE_NUMBER ? current.quantity.number : interval.low;
    for (size_t i = 0; i < stops.count && sheet_charge(view->scenario->sheet, OUTPUT_COST); i++) {
        add_option(view, control,
                   (Option){.value = value_literal(view->arena, interval_value(&interval, stops.items[i]))});
        if (fabs(stops.items[i] - now) < fabs(stops.items[control->selected] - now))
            control->selected = i;
    }
    if (current.kind == VALUE_NUMBER)
        control->text = value_literal(view->arena, is_computed(view, slot) ? rounded(current) : current);
}

// The `view "control"` of core/formulas/ may add to a label, as a format's bits.
static Option choice_option(View *view, size_t slot, Value value) {
    Option option = {value_format(view->arena, value, AS_WRITTEN), value_literal(view->arena, value)};
    if (value.kind == VALUE_BOOLEAN)
        option.label = value_is_true(value) ? "yes" : "no";
    const Definition *definition = slot_definition(view->scenario, slot);
    const Preset *runtime = value.kind == VALUE_TEXT && definition && definition->names == PRESET_RUNTIME
                                ? preset_find(view->scenario->sheet, view->arena, PRESET_RUNTIME, value.as.text)
                                : NULL;
    if (runtime)
        option.label = runtime->title;
    FOR_EACH (const Field, field, view->declaration->fields) {
        if (!text_equal(field->key, "option") || field->item.expr->as.reference.slot != slot ||
            value.kind != VALUE_TEXT)
            continue;
        Scope scope = {.frame = view->frame, .is_built_in = true};
        Value words = evaluate_changed(&scope, field->value, view->frame, slot, value);
        option.label = words.kind == VALUE_TEXT ? words.as.text : option.label;
    }
    return option;
}

// Where the model brings its own value for the name, as a file does its format, that view gives an option which takes
// away the page's. Once picked, it holds for this model alone.
static void offer_models_own(View *view, Control *control, size_t slot) {
    Scope scope = {.frame = view->frame, .is_built_in = true};
    bool is_picked = !view->scenario->settings.by_slot[slot];
    FOR_EACH (const Field, field, view->declaration->fields) {
        if (!text_equal(field->key, "own") || field->item.expr->as.reference.slot != slot)
            continue;
        control->takes_own = true;
        Value label = evaluate(&scope, field->value);
        if (label.kind != VALUE_TEXT)
            continue;
        add_option(view, control, (Option){label.as.text, "computed"});
        if (is_picked) {
            select_option(view, control, control->options.items[control->options.count - 1]);
            control->follows = choices_of_model(view->scenario);
        }
        return;
    }
    // A link or a second file may ask for what this model does not bring.
    control->is_redundant |= control->takes_own && is_picked;
}

static void fill_choice(View *view, Control *control, const Statement *line, Value current) {
    size_t slot = line->controlled->as.reference.slot;
    Value written = written_value(view, slot);
    offer_models_own(view, control, slot);
    // A name that the page leaves unset can be left so.
    const Definition *definition = slot_definition(view->scenario, slot);
    if (written.kind == VALUE_MISSING && !control->options.count && definition && !definition->formula)
        select_option(view, control, (Option){"not set", ""});
    FOR_EACH (Expr *, choice, line->choices) {
        Value value = view_pass(view, evaluate_listed(&(Scope){.frame = view->frame}, line->controlled, *choice));
        add_option(view, control, choice_option(view, slot, value));
    }
    const Value values[] = {written, current};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        if (values[i].kind < VALUE_MISSING)
            select_option(view, control, choice_option(view, slot, values[i]));
}

static Control *control_of_slot(View *view, const char *name, size_t slot, const char *label) {
    Control *control = control_new(view, name, label ? label : slot_label(view->arena, view->scenario, slot));
    control->is_redundant = is_redundant(view, slot);
    control->follows = choices_behind_name(view->scenario, slot);
    FOR_EACH (const Field, field, view->declaration->fields)
        if (text_equal(field->key, "tied") && field->item.expr->as.reference.slot == slot)
            control->follows = choices_of_model_or_device(view->scenario);
    return control;
}

static Control *control_of_name(View *view, const Statement *line) {
    size_t slot = line->controlled->as.reference.slot;
    Control *control = control_of_slot(view, line->name.text, slot, line->label);
    control->fold = line->fold;
    (line->slider.low ? fill_slider : fill_choice)(view, control, line, frame_cell(view->frame, slot)->value);
    return control;
}

static size_t count_overrides(const Scenario *scenario, const char *name) {
    size_t count = 0;
    FOR_EACH (Statement *const, override, scenario->overrides)
        count += text_equal((*override)->name.text, name);
    return count;
}

static const char *quoted(View *view, const char *name) {
    return value_literal(view->arena, value_text(name));
}

// The browser needs the text of every preset that a reader can pick.
static void borrow(Sheet *sheet, const Preset *preset) {
    if (!preset->built_in)
        preset_load_checked(sheet, preset);
}

static Option preset_option(View *view, const Preset *preset) {
    borrow(view->scenario->sheet, preset);
    return (Option){preset->title, quoted(view, preset->name), .aliases = &preset->aliases};
}

static void offer_all(View *view, Control *control, PresetKind kind) {
    Sheet *sheet = view->scenario->sheet;
    Catalogue all = catalogue_of(sheet, view->arena, kind);
    for (size_t i = 0; i < all.count && sheet_charge(sheet, OUTPUT_COST); i++) {
        Option option = preset_option(view, all.items[i].preset);
        option.group = all.items[i].group;
        add_option(view, control, option);
    }
}

static void offer_preset(View *view, Control *control, const Preset *preset) {
    select_option(view, control, preset_option(view, preset));
}

static Control *control_of_kind(View *view, PresetKind kind) {
    const char *word = preset_kind_word(kind);
    Control *control = control_new(view, word, prose_capitalise(view->arena, word));
    control->follows = choices_behind_preset(view->scenario, kind);
    return control;
}

static Control *control_of_preset(View *view, const Statement *line) {
    Scenario *scenario = view->scenario;
    const Preset *own = scenario_used_preset(scenario, line);
    if (line->is_path || (own && own->kind != PRESET_DEVICE && own->kind != PRESET_MODEL))
        view_fail(view, line->name.span, "for example `use m4-10c choice rtx-4090, h100-sxm`",
                  "only a device or model preset, by its name, can start a choice");
    if (!own || view->problem)
        return NULL;
    Control *control = control_of_kind(view, own->kind);
    control->takes_file = line->offers_all && own->kind == PRESET_MODEL;
    if (line->offers_all)
        offer_all(view, control, own->kind);
    offer_preset(view, control, own);
    for (size_t i = 0; i < line->names.count && !view->problem && sheet_charge(scenario->sheet, i); i++) {
        const Preset *other =
            preset_require(scenario->sheet, view->arena, own->kind, line->names.items[i], &view->problem);
        if (other)
            offer_preset(view, control, other);
    }
    const Preset *current = own->kind == PRESET_DEVICE ? scenario->settings.device : scenario->settings.model;
    offer_preset(view, control, current ? current : own);
    control->is_redundant = current == own && count_overrides(scenario, preset_kind_word(own->kind)) == 1;
    return control;
}

static void offer_parent(View *view, Control *control, const Scenario *parent) {
    if (parent && sheet_charge(parent->sheet, control->options.count))
        select_option(view, control, (Option){parent->title, quoted(view, parent->name)});
}

static Control *control_of_parent(View *view) {
    const Scenario *scenario = view->scenario;
    Control *control = control_new(view, "from", "Scenario");
    offer_parent(view, control, sheet_find_scenario(scenario->sheet, scenario->header.parent, &view->problem));
    FOR_EACH (const Word, name, scenario->header.choices) {
        const Scenario *other = sheet_find_scenario(scenario->sheet, *name, &view->problem);
        if (other && scenario_descends_from(other, scenario))
            view_fail(view, name->span, "offer blocks that do not come `from` this one",
                      "`%s` cannot be this block's parent, because it inherits from it", name->text);
        offer_parent(view, control, other);
    }
    offer_parent(view, control, scenario->parent);
    control->is_redundant = !control->selected && count_overrides(scenario, "from") == 1;
    return control;
}

static void add_control(View *view, Node *parent, const Control *control) {
    if (view->problem) {
        sheet_report_at(view->scenario->sheet, view->problem, view->span);
    } else if (control && (control->options.count || control->kind == CONTROL_SETTING)) {
        Node *node = node_add(view->arena, parent, NODE_CONTROL);
        node->span = view->span;
        node->as.control = control;
    }
}

// NULL for a setting that is not in force.
static Control *control_of_setting(View *view, const Statement *statement) {
    Scenario *scenario = view->scenario;
    const char *name = statement->name.text;
    const Definition *definition = library_find(scenario->sheet->library, name);
    const Preset *preset = text_equal(name, "device")  ? scenario->settings.device
                           : text_equal(name, "model") ? scenario->settings.model
                                                       : NULL;
    if (!preset && !definition)
        return NULL;
    Control *control =
        preset ? control_of_kind(view, preset->kind) : control_of_slot(view, name, definition->slot, NULL);
    control->kind = CONTROL_SETTING;
    control->text = preset
                        ? preset->title
                        : choice_option(view, definition->slot, frame_cell(view->frame, definition->slot)->value).label;
    return control;
}

void controls_add(Scenario *scenario, Node *parent) {
    if (scenario->header.choices.count) {
        View view = view_new(scenario, "control", scenario->span, FOR_PAGE);
        add_control(&view, parent, control_of_parent(&view));
    }
    FOR_EACH (Statement *, each, scenario->statements) {
        const Statement *line = *each;
        if (line->mistake || !(line->controlled || line_offers_presets(line)))
            continue;
        View view = view_new(scenario, "control", line->span, FOR_PAGE);
        add_control(&view, parent, line->controlled ? control_of_name(&view, line) : control_of_preset(&view, line));
    }
    FOR_EACH (const Override, change, scenario->sheet->overrides) {
        if (!change->is_readers || change->scenario != scenario ||
            control_named(scenario, change->statement->name.text))
            continue;
        View view = view_new(scenario, "control", scenario->span, FOR_PAGE);
        add_control(&view, parent, control_of_setting(&view, change->statement));
    }
}

void controls_check_effect(Scenario *scenario) {
    FOR_EACH (Statement *, line, scenario->statements) {
        if (!(*line)->controlled)
            continue;
        size_t slot = (*line)->controlled->as.reference.slot;
        const Setting *setting = scenario->settings.by_slot[slot];
        bool is_read = setting ? setting->is_read : scenario_uses(scenario, slot, FOR_PAGE);
        const Setting *pin = is_read ? NULL : pin_overruling(scenario_frame(scenario), slot);
        if (pin)
            sheet_report(scenario->sheet,
                         pin_refuse_change(pin, scenario, slot, (*line)->slider.low ? "this slider" : "this choice",
                                           (*line)->span));
    }
}
