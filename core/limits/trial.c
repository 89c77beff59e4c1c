// Lists and enters declared changes, and compares the settings there with the page's.
#include "core/limits/trial.h"

#include "core/eval/constraints.h"
#include "core/eval/pins.h"
#include "core/eval/selection.h"
#include "core/limits/fields.h"
#include "core/limits/judge.h"
#include "core/sheet/presets.h"

// The figure that a preset states as a plain number, or NaN.
static double stated_figure(const LoadedPreset *preset, size_t slot) {
    const Statement *line = preset ? preset_line(preset, slot) : NULL;
    return line && line->value->operation == OP_LITERAL ? value_as_double(line->value->as.literal) : NAN;
}

// Drops the presets that lie beyond the fields of this key, on the side that `sign` gives. It takes no frame for each.
static void drop_beyond(Scope *scope, Stops *stops, const Declaration *declaration, const char *key, int sign) {
    Fields bounds = fields_with(scope, declaration, key);
    FOR_EACH (const Field, field, bounds) {
        double bound = value_as_double(evaluate_aside(scope, field->value));
        size_t kept = 0;
        FOR_EACH (const Stop, stop, stops->listed)
            if (!(sign * (stated_figure(stop->preset, field->item.expr->as.reference.slot) - bound) > 0))
                stops->listed.items[kept++] = *stop;
        stops->count = stops->listed.count = kept;
    }
}

Stops trial_stops(Scope *scope, const Declaration *declaration, uint64_t last_step) {
    Stops stops = stops_all(scope, &declaration->axis, 0);
    stops.last_step = last_step;
    drop_beyond(scope, &stops, declaration, "at_least", -1);
    drop_beyond(scope, &stops, declaration, "at_most", 1);
    return stops_to_try(scope, stops);
}

// A control's figure keeps its range when it is moved, and a trial's does not.
static bool keeps_range(const Setting *setting) {
    for (; setting; setting = setting->replaced) {
        const Statement *line = setting->statement;
        if (line && statement_has_control(line) && statement_is_ranged(line))
            return true;
    }
    return false;
}

static bool can_be_set(Frame *page, Frame *frame) {
    for (size_t slot = 0; slot < frame->scenario->sheet->library->definitions.count; slot++) {
        const Setting *old = page->settings.by_slot[slot], *now = frame->settings.by_slot[slot];
        if (now != old && now && now->value &&
            (now->value->kind == VALUE_ERROR || keeps_range(old) || pin_refuses_setting(frame, slot)))
            return false;
    }
    return true;
}

bool trial_holds(Frame *page, Frame *frame) {
    bool holds = !constraints_broken_since(&(Scope){.frame = frame}, page->world) && limits_hold_with_margin(frame) &&
                 can_be_set(page, frame);
    for (size_t i = 0; holds && i < page->scenario->jobs.count; i++)
        holds = can_be_set(frame_job(page, i), frame_job(frame, i));
    return holds;
}

// A bare name reaches every block without a parent, so it will do only if that is this one alone.
static void add_setting(const Scenario *scenario, Strings *settings, const char *name, const char *value) {
    Arena *arena = scenario->sheet->arena;
    bool is_bare = !scenario->parent;
    FOR_EACH (Scenario *const, other, scenario->sheet->scenarios)
        is_bare &= *other == scenario || (*other)->parent;
    strings_add_once(arena, settings,
                     text_format(arena, "%s%s%s = %s", is_bare ? "" : scenario->name, is_bare ? "" : ".", name, value));
}

// Whether the frame has another device or model, which takes away the page's own figure for this name.
static bool swaps_preset_of(const Settings *before, const Settings *after, const Definition *definition) {
    return definition->describes == PRESET_DEVICE  ? before->device != after->device
           : definition->describes == PRESET_MODEL ? before->model != after->model
                                                   : true;
}

// A preset that is given to `--set` does not undo earlier settings, and one that is in force already undoes nothing.
void trial_add_settings(Strings *settings, Frame *page, Frame *frame) {
    Arena *arena = page->scenario->sheet->arena;
    const Settings *before = &page->settings, *after = &frame->settings;
    const Preset *presets[][2] = {{before->device, after->device}, {before->model, after->model}};
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        if (presets[i][0] != presets[i][1])
            add_setting(page->scenario, settings, preset_kind_word(presets[i][1]->kind),
                        value_literal(arena, value_text(presets[i][1]->name)));
    for (size_t slot = 0; slot < frame->scenario->sheet->library->definitions.count; slot++) {
        const Setting *old = before->by_slot[slot], *now = after->by_slot[slot];
        bool must_be_undone =
            old && !old->loaded &&
            (setting_is_override(old) || setting_is_pin(old) || !swaps_preset_of(before, after, old->definition));
        if (now == old || !((now && now->value) || must_be_undone))
            continue;
        if (now || !after->by_slot[definition_partner_slot(old->definition, slot)])
            add_setting(page->scenario, settings, slot_name(frame->scenario, slot),
                        now ? value_literal(arena, frame_cell(frame, slot)->value) : "computed");
    }
}

bool trial_drops_figure(const Frame *page, const Frame *frame, size_t slot) {
    const Setting *old = page->settings.by_slot[slot], *now = frame->settings.by_slot[slot];
    if (!old || old->loaded ||
        (now ? !now->loaded : frame->settings.by_slot[definition_partner_slot(old->definition, slot)] != NULL))
        return false;
    // Figures that stand for a whole device or model plainly go with it.
    return setting_is_pin(old) ||
           (old->definition->describes == PRESET_MODEL ? page->settings.model : page->settings.device);
}

Frame *trial_enter_settings(Frame *frame, const Declaration *declaration, bool is_lasting) {
    Scope scope = {.frame = frame};
    Fields fields = fields_with(&scope, declaration, "set");
    if (!fields.count)
        return frame;
    FOR_EACH (Field, field, fields)
        field->value = expr_literal(frame->world->arena, (Span){0}, evaluate_aside(&scope, field->value));
    World *probe = probe_open(frame->scenario->sheet, frame->world, is_lasting);
    FOR_EACH (const Field, field, fields)
        probe_change(probe, frame, field->item.expr->as.reference.slot, field->value->as.literal);
    return probe_frame(probe, frame);
}

Frame *trial_enter(Frame *from, const Stops *stops, size_t index, const Declaration *declaration, bool is_lasting) {
    Frame *frame = stop_enter(from, stops, index, is_lasting);
    LoadedPreset *preset = stops_at(stops, index).preset;
    if (preset)
        fork_stand_in(frame);
    // A name such as `chat.params` reads the job by itself, and not as it is run.
    if (preset && frame->host) {
        Frame *alone = probe_fork(frame->world, frame_of_qualified(from, &(Reference){.scenario = from->scenario}));
        fork_use(alone, preset, (Span){0});
        fork_stand_in(alone);
    }
    return trial_enter_settings(frame, declaration, is_lasting);
}

void trial_leave(Frame *from, Frame *frame) {
    for (World *probe = frame->world, *outer; probe != from->world; probe = outer) {
        outer = probe->outer;
        probe_close(from->scenario->sheet, probe);
    }
}
