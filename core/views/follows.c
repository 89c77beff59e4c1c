// Goes up a scenario's ancestors for the lists of devices, models and scenarios that a figure comes with.
#include "core/views/follows.h"

#include "core/sheet/names.h"
#include "core/sheet/presets.h"

static const Preset *preset_of(const Scenario *scenario, PresetKind kind) {
    return kind == PRESET_DEVICE ? scenario->settings.device : kind == PRESET_MODEL ? scenario->settings.model : NULL;
}

static bool offers(Scenario *scenario, PresetKind kind) {
    FOR_EACH (Statement *, line, scenario->statements) {
        const Preset *preset = line_offers_presets(*line) ? preset_find(scenario->sheet, scenario->sheet->arena,
                                                                        PRESET_OTHER, (*line)->name.text)
                                                          : NULL;
        if (preset && preset->kind == kind)
            return true;
    }
    return false;
}

// What tells one scenario's value of a name, or else its preset of a kind, from another's.
static const void *origin_in(const Scenario *scenario, const char *name, PresetKind kind) {
    if (!name)
        return preset_of(scenario, kind);
    const Setting *setting = scenario_find_let(scenario, name);
    const Definition *definition = library_find(scenario->sheet->library, name);
    setting = setting      ? scenario->settings.by_slot[setting->slot]
              : definition ? scenario->settings.by_slot[definition->slot]
                           : NULL;
    return setting ? setting->statement : NULL;
}

static bool parents_differ(const Scenario *chooser, const char *name, PresetKind kind) {
    const Map *all = &chooser->sheet->scenarios_by_name;
    const Scenario *first = chooser->header.choices.count ? map_get(all, chooser->header.parent.text) : NULL;
    FOR_EACH (const Word, choice, chooser->header.choices) {
        const Scenario *other = map_get(all, choice->text);
        if (first && other && origin_in(other, name, kind) != origin_in(first, name, kind))
            return true;
    }
    return false;
}

static Strings choices_behind(Scenario *scenario, const char *name, PresetKind kind) {
    Sheet *sheet = scenario->sheet;
    const Preset *preset = preset_of(scenario, kind);
    Strings keys = {0};
    for (Scenario *chooser = scenario; chooser; chooser = chooser->parent) {
        if (!sheet_charge(sheet, chooser->statements.count + chooser->header.choices.count))
            break;
        if (preset && preset == preset_of(chooser, kind) && (name || chooser != scenario) && offers(chooser, kind))
            PUSH(sheet->arena, keys, text_format(sheet->arena, "%s.%s", chooser->name, preset_kind_word(kind)));
        if (parents_differ(chooser, name, kind))
            PUSH(sheet->arena, keys, text_format(sheet->arena, "%s.from", chooser->name));
    }
    return keys;
}

Strings choices_behind_name(Scenario *scenario, size_t slot) {
    const Definition *definition = slot_definition(scenario, slot);
    const Setting *line = setting_of_preset(scenario->settings.by_slot[slot]);
    PresetKind kind = line ? line->loaded->preset->kind : definition ? definition->describes : PRESET_OTHER;
    return choices_behind(scenario, slot_name(scenario, slot), kind);
}

Strings choices_behind_preset(Scenario *scenario, PresetKind kind) {
    return choices_behind(scenario, NULL, kind);
}

Strings choices_of_model(Scenario *scenario) {
    return choices_behind(scenario, "model_title", PRESET_MODEL);
}

Strings choices_of_model_or_device(Scenario *scenario) {
    Strings keys = choices_of_model(scenario), more = choices_behind(scenario, "device_title", PRESET_DEVICE);
    FOR_EACH (const char *, key, more)
        PUSH(scenario->sheet->arena, keys, *key);
    return keys;
}
