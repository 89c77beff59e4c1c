// Evaluates the formula that a pin replaced, to see which names it would have read.
#include "core/eval/pins.h"

#include "core/eval/numbers.h"
#include "core/language/arithmetic.h"
#include "core/sheet/override.h"

// What a pin stands in for.
typedef struct {
    SlotSet overruled; // the names that the formula reads and the pin does not
    SlotSet basis;     // those that make up the model and its format, and a device preset's figures
    bool is_computable;
} Replaced;

static void add_slot(SlotSet *set, const Cell *cell) {
    slot_set_add(set, cell->slot);
    slot_set_add(set, definition_partner_slot(slot_definition(cell->frame->scenario, cell->slot), cell->slot));
}

static Value unpinned_value(Scope *scope, const Setting *pin) {
    return evaluate(scope, definition_formula(pin->definition, alternative_in_force(scope, pin->definition)));
}

static Replaced replaced_by(Frame *frame, const Setting *pin) {
    Arena *arena = frame->world->arena;
    Scope scope = {.frame = frame, .is_built_in = true};
    Replaced replaced = {.is_computable = unpinned_value(&scope, pin).kind != VALUE_MISSING};
    SlotSet followed = {0};
    Cells cells = cells_behind(arena, frame_cell(frame, pin->slot)->reads, NULL, 0);
    FOR_EACH (Cell *, cell, cells)
        if ((*cell)->frame->scenario == frame->scenario)
            add_slot(&followed, *cell);
    cells = cells_behind(arena, scope.reads, NULL, 0);
    FOR_EACH (Cell *, each, cells) {
        const Cell *cell = *each;
        if (cell->frame->scenario != frame->scenario || cell->slot == pin->slot || slot_set_has(&followed, cell->slot))
            continue;
        const Definition *definition = slot_definition(frame->scenario, cell->slot);
        add_slot(&replaced.overruled, cell);
        if (definition && (definition->describes == PRESET_MODEL || definition->describes == PRESET_QUANT))
            slot_set_merge(&replaced.basis, &cell->consulted);
        else if (cell->setting && cell->setting->loaded && cell->setting->loaded->preset == frame->settings.device)
            add_slot(&replaced.basis, cell);
    }
    return replaced;
}

// `is_made` says that the name is changed in this frame already, so any pin that the change lifts is gone.
static const Setting *find_overruling(Frame *frame, size_t slot, bool is_made) {
    size_t count = frame->settings.has_pins ? frame->scenario->sheet->library->definitions.count : 0;
    for (size_t pinned = 0; pinned < count; pinned++) {
        const Setting *pin = frame_setting(frame, pinned);
        Replaced replaced = setting_is_pin(pin) ? replaced_by(frame, pin) : (Replaced){0};
        const Definition *definition = slot_definition(frame->scenario, slot);
        bool lifts = slot_set_has(&replaced.basis, slot) && (!definition || definition->describes != PRESET_DEVICE);
        if (slot_set_has(&replaced.overruled, slot) && (is_made || !lifts))
            return pin;
    }
    return NULL;
}

const Setting *pin_overruling(Frame *frame, size_t slot) {
    return find_overruling(frame, slot, false);
}

static const char *describe_pin(Arena *arena, const Setting *pin) {
    const char *name = pin->definition->name;
    if (pin->loaded)
        return text_format(arena, "`%s` is pinned by the preset `%s`", name, pin->loaded->preset->name);
    if (pin->layer >= LAYER_OF_OVERRIDES)
        return text_format(arena, "`%s` is pinned by a setting", name);
    return text_format(arena, "`%s` is pinned on line %zu", name, span_position(pin->blame).line);
}

const Diagnostic *pin_refuse_change(const Setting *pin, const Scenario *scenario, size_t slot, const char *what,
                                    Span span) {
    Arena *arena = scenario->sheet->arena;
    return problem_new(arena, span,
                       text_format(arena, "take the pin away, write it as a formula of `%s`, or vary `%s` itself",
                                   slot_name(scenario, slot), pin->definition->name),
                       "%s of `%s` can change nothing that is shown, because %s", what, slot_name(scenario, slot),
                       describe_pin(arena, pin));
}

// A preset that a sweep brings in stands where the block's own `use` does, so the block's lines come after its pins.
// In a block for which a reader picked another parent, all that is inherited does.
static bool comes_after(const Setting *setting, const Setting *pin) {
    if (pin->loaded && setting->loaded == pin->loaded)
        return false;
    Word parent;
    if (override_choice(pin->owner, "from", &parent) && setting->owner != pin->owner)
        return !pin->owner->header.parent.text || !text_equal(parent.text, pin->owner->header.parent.text);
    size_t layer = pin->loaded ? pin->owner->ancestors * LAYERS_PER_BLOCK : pin->layer;
    bool is_replaced_figure = pin->loaded && setting->loaded && setting->layer <= pin->layer;
    return !is_replaced_figure && (setting->layer > layer || setting->owner->ancestors > pin->owner->ancestors);
}

static const Value *figure_of(const Setting *setting) {
    if (setting->value || !setting->statement)
        return setting->value;
    const Expr *expr = setting->statement->value;
    return expr && expr->operation == OP_LITERAL ? &expr->as.literal : NULL;
}

// Whether the setting comes after the pin, and gives its name another value than that had beside the pin.
static bool outdates(Arena *arena, const Setting *setting, const Setting *pin) {
    const Setting *earlier = setting;
    while (earlier && comes_after(earlier, pin))
        earlier = earlier->replaced;
    if (!earlier || earlier == setting || (setting->statement && setting->statement == earlier->statement))
        return !earlier;
    const Value *now = figure_of(setting), *then = figure_of(earlier);
    return !now || !then || now->kind != then->kind ||
           !value_is_true(arithmetic_apply(arena, OP_EQUAL, (Value[]){*now, *then}, 2, (Dimension){0}));
}

static bool has_control(const Setting *setting) {
    for (const Scenario *holder = setting->owner; holder; holder = holder->parent)
        FOR_EACH (Statement *, line, holder->statements)
            if ((*line)->controlled && (*line)->controlled->as.reference.slot == setting->slot)
                return true;
    return false;
}

// A formula may read a name and not follow it here: a `prompt` shorter than the context takes no more memory.
static bool is_inert(Frame *frame, const Setting *pin, const Setting *setting) {
    Sheet *sheet = frame->scenario->sheet;
    World *probe = setting->loaded ? NULL : probe_open(sheet, frame->world, false);
    if (!probe)
        return false;
    Frame *without = probe_fork(probe, frame);
    fork_restore(without, setting->slot, setting->replaced);
    double before = value_as_double(unpinned_value(&(Scope){.frame = without, .is_built_in = true}, pin));
    probe_close(sheet, probe);
    return before == value_as_double(unpinned_value(&(Scope){.frame = frame, .is_built_in = true}, pin));
}

bool pin_refuses_setting(Frame *frame, size_t slot) {
    const Setting *pin = find_overruling(frame, slot, true);
    return pin && !is_inert(frame, pin, frame->settings.by_slot[slot]);
}

// A child's line or a `--set` that an author's pin overrules is a mistake. A reader's control is checked by itself.
static void report_overruled(Frame *frame, const Setting *pin, const Replaced *replaced) {
    Sheet *sheet = frame->scenario->sheet;
    const LoadedPreset *reported = NULL;
    FOR_EACH (Setting *, each, frame->scenario->own) {
        const Setting *setting = *each;
        bool is_chosen = setting_is_override(setting) && (setting->loaded || has_control(setting));
        if (frame->settings.by_slot[setting->slot] != setting || !slot_set_has(&replaced->overruled, setting->slot) ||
            setting->layer <= pin->layer || is_chosen || (reported && setting->loaded == reported) ||
            (pin->loaded && slot_set_has(&replaced->basis, setting->slot)) || !sheet_charge(sheet, 1) ||
            is_inert(frame, pin, setting))
            continue;
        reported = setting->loaded;
        const char *name = pin->definition->name;
        diagnose_error(sheet->diagnostics, setting->blame,
                       text_format(sheet->arena,
                                   "set `%s = computed` to bring its formula back, or give `%s` a new value too", name,
                                   name),
                       "`%s` would not change `%s`, because %s",
                       reported ? reported->preset->name : slot_name(frame->scenario, setting->slot), name,
                       describe_pin(sheet->arena, pin));
    }
}

// Without the pin its result would have no value, so the change is refused.
static Setting *refusal_of(Frame *frame, const Setting *pin, const Setting *cause) {
    Arena *arena = frame->world->arena;
    const char *name = pin->definition->name;
    frame->world->refusal = problem_new(
        arena, cause->blame, text_format(arena, "set what the formula of `%s` needs, or give it a new value too", name),
        "%s, for another `%s`, and cannot be computed", describe_pin(arena, pin),
        cause->loaded ? preset_kind_word(cause->loaded->preset->kind) : slot_name(frame->scenario, cause->slot));
    Value error = value_of_problem(frame->world->refusal);
    Setting *refusal = arena_copy(arena, pin, sizeof *pin);
    refusal->value = arena_copy(arena, &error, sizeof error);
    return refusal;
}

// What is in force for the pin's name from now on.
static Setting *settle(Frame *frame, Setting *pin) {
    Replaced replaced = replaced_by(frame, pin);
    if (!frame->outer)
        report_overruled(frame, pin, &replaced);
    for (size_t slot = 0; slot < frame->scenario->slot_count; slot++) {
        const Setting *setting = frame->settings.by_slot[slot];
        if (!setting || slot == pin->slot || !slot_set_has(&replaced.basis, slot) ||
            !slot_set_has(&replaced.overruled, slot) || !outdates(frame->world->arena, setting, pin))
            continue;
        if (replaced.is_computable)
            return NULL;
        // A block that only inherits a format, and has no model, is not about either.
        if (scenario_descends_from(setting->owner, pin->owner))
            return refusal_of(frame, pin, setting);
    }
    return pin;
}

void pins_settle(Frame *frame) {
    Scenario *scenario = frame->scenario;
    frame->has_pins_to_settle = false;
    if (frame->outer && frame->outer->has_pins_to_settle)
        pins_settle(frame->outer);
    for (size_t slot = 0; slot < scenario->sheet->library->definitions.count; slot++) {
        Setting *pin = frame->settings.by_slot[slot];
        Setting *settled =
            setting_is_pin(pin) && sheet_charge(scenario->sheet, scenario->slot_count) ? settle(frame, pin) : pin;
        if (settled == pin)
            continue;
        frame->settings.by_slot[slot] = settled;
        slot_set_add(&frame->world->changed, slot);
        memset(frame->cells, 0, scenario->slot_count * sizeof(Cell *));
    }
}
