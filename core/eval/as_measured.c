// Rebuilds a fork's settings from those that a block was written with.
#include "core/eval/as_measured.h"

#include "core/eval/what_if.h"

static bool is_of_kind(const Definition *definition, const Setting *setting, PresetKind kind) {
    return definition->describes == kind || setting_is_from_preset(setting, kind);
}

static bool is_of_model(const Definition *definition, const Setting *setting) {
    return is_of_kind(definition, setting, PRESET_MODEL) || definition->describes == PRESET_QUANT;
}

// Settings from outside fill in what the block leaves open, as `eval --set` must; but not with the figures of another
// device or model. A block without a device stands for that of the scenario that inherits from it.
static Setting *measured_setting(const Scenario *block, const Scenario *heir, const Definition *definition,
                                 bool of_server) {
    const Settings *written = &block->written;
    size_t slot = definition->slot;
    Setting *setting = written->by_slot[slot];
    if (!setting && !written->by_slot[definition_partner_slot(definition, slot)]) {
        setting = block->settings.by_slot[slot];
        if (!setting && !written->device && definition->describes == PRESET_DEVICE)
            setting = heir->settings.by_slot[slot];
        if (setting && setting->loaded &&
            ((written->device && setting->loaded->preset->kind == PRESET_DEVICE) ||
             (written->model && setting->loaded->preset->kind == PRESET_MODEL)))
            return NULL;
    }
    bool stays = definition->stays_in_runs || (of_server && definition->stays_in_servers) ||
                 is_of_kind(definition, setting, PRESET_DEVICE);
    return stays || is_of_model(definition, setting) ? setting : NULL;
}

// Where the runs are part of a device's preset, that preset is the device, however it came to be in force.
static Setting *line_of_device(const LoadedPreset *device, Setting *setting) {
    while (setting && setting->loaded != device)
        setting = setting->replaced;
    return setting;
}

Value evaluate_as_measured(Scope *scope, const Expr *expr) {
    Sheet *sheet = scope_sheet(scope);
    size_t table = expr_argument(expr, 1)->as.reference.slot;
    slot_set_add(&scope->consulted, table);
    const Setting *use = frame_setting(scope->frame, table);
    Value keeps_model = evaluate(scope, expr_argument(expr, 2));
    if (!use || !value_is_known(keeps_model))
        return use ? keeps_model : (Value){.kind = VALUE_MISSING};
    bool of_server = expr->arguments.count > 3 && value_is_true(evaluate(scope, expr_argument(expr, 3)));
    World *probe = probe_open(sheet, scope->frame->world, false);
    if (!probe)
        return value_probes_too_deep(scope_arena(scope));
    Frame *fork = probe_fork(probe, scope->frame);
    SlotSet rebuilt = {0};
    FOR_EACH (Definition *const, each, sheet->library->definitions) {
        const Definition *definition = *each;
        Setting *now = fork->settings.by_slot[definition->slot];
        // Internal inputs hold the run itself.
        if ((definition->is_internal && definition->is_input && !(now && now->statement)) || definition->is_own ||
            (value_is_true(keeps_model) && is_of_model(definition, now)))
            continue;
        Setting *measured = measured_setting(use->owner, fork->scenario, definition, of_server);
        if (use->loaded && use->loaded->preset->kind == PRESET_DEVICE &&
            (is_of_kind(definition, measured, PRESET_DEVICE) || line_of_device(use->loaded, now)))
            measured = line_of_device(use->loaded, now);
        bool is_of_other_model =
            value_is_true(keeps_model) && (is_of_model(definition, measured) || setting_is_pin(measured));
        fork_restore(fork, definition->slot, is_of_other_model ? NULL : measured);
        slot_set_add(&rebuilt, definition->slot);
    }
    Scope own = {.frame = scope->frame, .is_built_in = true};
    Value value = probe_evaluate(&own, fork, expr_argument(expr, 0), false);
    // So a sweep of the workload or the device predicts the runs only once.
    if (probe->frames == fork && !fork->next)
        slot_set_remove(&own.consulted, &rebuilt);
    slot_set_merge(&scope->consulted, &own.consulted);
    probe_close(sheet, probe);
    value.marks = 0;
    return value;
}
