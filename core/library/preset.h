// Presets as their files hold them: where each starts and ends, and what it is called.
#pragma once

#include "core/base/diagnostic.h"

typedef enum { PRESET_DEVICE, PRESET_MODEL, PRESET_QUANT, PRESET_CLASS, PRESET_RUNTIME, PRESET_OTHER } PresetKind;

// Its lines are parsed only when a page uses it.
typedef struct {
    PresetKind kind;
    const char *name, *title;
    const char *group; // the `group` line above it, or NULL; "" keeps it off readers' lists
    Strings aliases;   // what else people call it
    Span header;       // its first line
    Span body;         // the lines after that, up to the next preset
    size_t index;      // among the presets of the library, and then those that the page imports
    bool built_in;
    // Both are NULL without library_read_ahead.
    const struct PresetLines *lines;
    const struct LoadedPreset *loaded; // as a page sees it that has only the built-in presets and names
} Preset;

typedef LIST(const Preset *) Presets;

// Finds the presets of a file, and numbers them from `first_index`.
Presets presets_index(Arena *arena, const Source *source, size_t first_index, Diagnostics *diagnostics);
// The names that its `let` lines define.
Strings preset_let_names(Arena *arena, const Preset *preset);
// "device", "model", "quant", "class", "runtime" or "preset": the word that opens a preset of this kind.
const char *preset_kind_word(PresetKind kind);
// Names match in any letter case. Those of quantisations, classes and runtimes are apart from those that `use` takes.
const char *preset_key(Arena *arena, PresetKind kind, const char *name);

// Whether a text input names presets of this kind, instead of a `use` line.
static inline bool preset_kind_is_named_by_text(PresetKind kind) {
    return kind > PRESET_MODEL && kind < PRESET_OTHER;
}
