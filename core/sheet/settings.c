// Puts settings in force, and takes away what they replace.
#include "core/sheet/settings.h"

#include "core/sheet/names.h"

Setting *settings_put(Arena *arena, Settings *settings, Setting setting) {
    setting.definition = slot_definition(setting.owner, setting.slot);
    setting.replaced = settings->by_slot[setting.slot];
    Setting *kept = arena_copy(arena, &setting, sizeof setting);
    settings->by_slot[definition_partner_slot(setting.definition, setting.slot)] = NULL;
    settings->by_slot[setting.slot] = setting.value || setting.statement->value ? kept : NULL;
    settings->has_pins |= setting_is_pin(kept);
    return kept;
}

// Figures such as a power budget in a parent that describes no device are meant for whichever its children use.
static bool describes_a_device(const Library *library, const Settings *settings) {
    for (size_t slot = 0; slot < library->definitions.count && !settings->device; slot++) {
        const Definition *definition = library->definitions.items[slot];
        if (settings->by_slot[slot] && definition->describes == PRESET_DEVICE && definition->is_main &&
            !definition->formula)
            return true;
    }
    return settings->device != NULL;
}

static void touch(SlotSet *touched, const Setting *setting) {
    if (touched) {
        slot_set_add(touched, setting->slot);
        slot_set_add(touched, definition_partner_slot(setting->definition, setting->slot));
    }
}

// Takes away what other layers say of a device or a model. Where the device stays the same, what other presets add to
// it stays too, such as a calibration. Few slots have a setting.
static void drop_earlier(Settings *settings, size_t count, const Preset *preset, size_t layer, SlotSet *touched) {
    Setting **by_slot = settings->by_slot;
    PresetKind kind = preset->kind;
#pragma GCC unroll 8
    for (size_t slot = 0; slot < count; slot++) {
        const Setting *old = by_slot[slot];
        if (!old || old->layer == layer)
            continue;
        bool is_added = setting_is_from_preset(old, PRESET_OTHER) && settings->device == preset;
        if ((old->definition->describes == kind && !is_added) || setting_is_from_preset(old, kind)) {
            touch(touched, old);
            by_slot[slot] = NULL;
        }
    }
}

void settings_use(Arena *arena, Settings *settings, LoadedPreset *loaded, Setting pattern, SlotSet *touched) {
    const Library *library = pattern.owner->sheet->library;
    PresetKind kind = loaded->preset->kind;
    bool replaces = kind == PRESET_MODEL || (kind == PRESET_DEVICE && describes_a_device(library, settings));
    sheet_charge(pattern.owner->sheet, loaded->settings.count);
    pattern.loaded = loaded;
    pattern.state = CHECKED;
    FOR_EACH (const Statement *, line, loaded->settings) {
        pattern.statement = *line;
        pattern.slot = (*line)->slot;
        touch(touched, settings_put(arena, settings, pattern));
    }
    if (replaces)
        drop_earlier(settings, library->definitions.count, loaded->preset, pattern.layer, touched);
    if (kind <= PRESET_MODEL)
        *(kind == PRESET_DEVICE ? &settings->device : &settings->model) = loaded->preset;
}
