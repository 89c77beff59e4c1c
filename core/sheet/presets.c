// Finds presets by name, imports files, and joins a preset's lines with those that it uses.
#include "core/sheet/presets.h"

#include "core/sheet/own_names.h"
#include "core/sheet/preset_lines.h"
#include "core/sheet/preset_names.h"

const Preset *preset_by_name(const Sheet *sheet, Arena *arena, PresetKind kind, const char *name) {
    const char *key = preset_key(arena, kind, name);
    const Preset *preset = map_get(&sheet->imported_by_key, key);
    return preset ? preset : map_get(&sheet->library->presets_by_key, key);
}

const Preset *preset_find(Sheet *sheet, Arena *arena, PresetKind kind, const char *name) {
    const Preset *preset = preset_by_name(sheet, arena, kind, name);
    if (!preset && kind == PRESET_RUNTIME && sheet_charge(sheet, sheet->preset_count))
        return preset_by_spelling(sheet, arena, kind, name);
    if (preset || preset_kind_is_named_by_text(kind) || (preset = map_get(&sheet->spelled, name)) ||
        !sheet_charge(sheet, sheet->preset_count))
        return preset;
    if ((preset = preset_by_spelling(sheet, arena, kind, name)))
        map_put(sheet->arena, &sheet->spelled, text_copy(sheet->arena, name, strlen(name)), preset);
    return preset;
}

Presets presets_of_kind(const Sheet *sheet, Arena *arena, PresetKind kind) {
    Presets all = {0}, lists[] = {sheet->imported, sheet->library->presets};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const Preset *, preset, lists[i])
            if ((*preset)->kind == kind)
                PUSH(arena, all, *preset);
    return all;
}

static const char *kind_noun(PresetKind kind) {
    return kind == PRESET_QUANT ? "quantisation" : kind == PRESET_CLASS ? "device class" : preset_kind_word(kind);
}

// As in "RTX 4060 Ti (16 GB)", which is not the size that the preset has.
static bool ends_with_size(const char *name) {
    return text_ends_with(name, "GB") || text_ends_with(name, "GB)") || text_ends_with(name, "gb");
}

static const char *advise(const Sheet *sheet, Arena *arena, PresetKind kind, const char *name) {
    if (kind == PRESET_OTHER && preset_by_name(sheet, arena, PRESET_QUANT, name))
        return text_format(arena, "a quantisation is set, not used: `quant = \"%s\"`", name);
    if (kind == PRESET_OTHER && preset_by_name(sheet, arena, PRESET_RUNTIME, name))
        return text_format(arena, "a runtime is set, not used: `runtime = \"%s\"`", name);
    if (kind == PRESET_OTHER && (strchr(name, '/') || text_ends_with(name, ".json") || text_ends_with(name, ".gguf") ||
                                 text_ends_with(name, ".csv")))
        return text_format(arena, "a file's path goes in double quotes: `use \"%s\"`", name);
    Strings offers =
        sheet->diagnostics->errors < DIAGNOSTIC_LIMIT ? presets_resembling(sheet, arena, kind, name) : (Strings){0};
    FOR_EACH (const char *, offer, offers)
        *offer = text_format(arena, "`%s`", *offer);
    if (offers.count && ends_with_size(name))
        return text_format(arena, "did you mean %s? Give its size apart, as `memory`", text_join(arena, &offers, "or"));
    if (offers.count)
        return text_format(arena, "did you mean %s? `headroom list` shows them all", text_join(arena, &offers, "or"));
    return "`headroom list` shows them all";
}

const Preset *preset_require(Sheet *sheet, Arena *arena, PresetKind kind, Word name, const Diagnostic **problem) {
    const Preset *preset = preset_find(sheet, arena, kind, name.text);
    const Diagnostic *clash =
        sheet->ambiguous.count ? map_get(&sheet->ambiguous, preset_key(arena, kind, name.text)) : NULL;
    if (clash) {
        *problem = value_at(arena, value_of_problem(clash), name.span).as.problem;
        return NULL;
    }
    if (preset && (kind == PRESET_OTHER || kind == preset->kind))
        return preset;
    const char *hint = advise(sheet, arena, kind, name.text);
    *problem = preset ? problem_new(arena, name.span, hint, "`%s` is not a %s", name.text, kind_noun(kind))
                      : problem_new(arena, name.span, hint, "unknown %s `%s`", kind_noun(kind), name.text);
    return NULL;
}

const Preset *preset_require_titled(Sheet *sheet, Arena *arena, PresetKind kind, const char *text,
                                    const Diagnostic **problem) {
    const Presets lists[] = {sheet->imported, sheet->library->presets};
    for (size_t i = 0; i < COUNT_OF(lists) && !preset_find(sheet, arena, kind, text); i++)
        FOR_EACH (const Preset *const, preset, lists[i])
            if (((*preset)->kind == kind || kind == PRESET_OTHER) && text_equal_ignoring_case((*preset)->title, text))
                return *preset;
    return preset_require(sheet, arena, kind, (Word){text, {0}}, problem);
}

// A `let` of the page hides a table's further column of the same name.
static void add_own_names(Sheet *sheet, const Presets *presets) {
    FOR_EACH (const Preset *const, preset, *presets) {
        Strings names = preset_let_names(sheet->arena, *preset);
        FOR_EACH (const char *, name, names)
            if (!vocabulary_has_let(&sheet->vocabulary, *name))
                own_name_add(sheet, *name);
    }
}

static void read_import(Sheet *sheet, Word path, Import *import) {
    Arena *arena = sheet->arena;
    const Source *source = sheet_import(sheet, &(ImportRequest){path.text, path.text, path.span}, &import->mistake);
    if (!source)
        return;
    import->presets = presets_index(arena, source, sheet->preset_count, sheet->diagnostics);
    sheet->preset_count += import->presets.count;
    if (!import->presets.count)
        import->mistake = sheet_report(
            sheet, problem_new(arena, path.span, "a preset opens with a line such as `device my-box \"My box\"`",
                               "`%s` holds no preset", path.text));
    add_own_names(sheet, &import->presets);
    PUSH(arena, sheet->sources, (struct PresetSource){path.text, import->presets});
}

// Whether a line means the row or the built-in preset could only be guessed, so such a name is refused where it is
// used.
static void offer_imported(Sheet *sheet, const Preset *preset, Word path) {
    Arena *arena = sheet->arena;
    const char *key = preset_key(arena, preset->kind, preset->name);
    const Preset *namesake = preset_by_name(sheet, arena, preset->kind, preset->name);
    if (namesake && namesake->built_in) {
        const char *hint = "give the row another name, or a `preset` column with a name of its own";
        map_put(arena, &sheet->ambiguous, key,
                problem_new(arena, (Span){0}, hint, "`%s` names both a row of `%s` and a built-in preset", preset->name,
                            path.text));
    }
    map_put(arena, &sheet->imported_by_key, key, preset);
    PUSH(arena, sheet->imported, preset);
}

const Import *preset_import(Sheet *sheet, Word path) {
    Import *import = map_get(&sheet->imports, path.text);
    if (import)
        return import;
    Arena *arena = sheet->arena;
    import = NEW(arena, Import);
    map_put(arena, &sheet->imports, path.text, import);
    read_import(sheet, path, import);
    Presets presets = import->presets;
    // A file with one preset is used by its path. Were its name offered too, it could hide a built-in preset.
    for (size_t i = 0; i < presets.count && (presets.count > 1 || preset_kind_is_named_by_text(presets.items[i]->kind));
         i++)
        offer_imported(sheet, presets.items[i], path);
    return import;
}

// The state of loading one preset.
typedef struct {
    Sheet *sheet;
    LoadedPreset *loaded;
    bool uses_unlisted;
} Loader;

const Statement *preset_line(const LoadedPreset *loaded, size_t slot) {
    if (loaded->by_slot)
        return loaded->by_slot[slot];
    FOR_EACH (const Statement *const, line, loaded->settings)
        if ((*line)->slot == slot)
            return *line;
    return NULL;
}

static void fail(Loader *loader, const Diagnostic *problem) {
    loader->loaded->mistake = sheet_report(loader->sheet, problem);
}

// Keeps one line for each name, so that presets which use one another many times stay small.
static void put_settings(Loader *loader, const Statements *added) {
    if (!loader->loaded->settings.count) {
        loader->loaded->settings = *added;
        return;
    }
    Arena *arena = loader->sheet->arena;
    const LoadedPreset later = {.settings = *added};
    Statements all = {0};
    FOR_EACH (const Statement *, earlier, loader->loaded->settings)
        if (!preset_line(&later, (*earlier)->slot))
            PUSH(arena, all, *earlier);
    FOR_EACH (const Statement *const, line, *added)
        PUSH(arena, all, *line);
    loader->loaded->settings = all;
}

static void put_caveat(Loader *loader, const Statement *statement) {
    FOR_EACH (const Statement *, caveat, loader->loaded->caveats)
        if (*caveat == statement || !sheet_charge(loader->sheet, 1))
            return;
    PUSH(loader->sheet->arena, loader->loaded->caveats, statement);
}

static void load_use(Loader *loader, const Statement *statement) {
    Sheet *sheet = loader->sheet;
    PresetKind own_kind = loader->loaded->preset->kind;
    const Diagnostic *problem = NULL;
    const Preset *preset =
        preset_require(sheet, sheet->arena, preset_kind_is_named_by_text(own_kind) ? own_kind : PRESET_OTHER,
                       statement->name, &problem);
    if (preset && sheet->depth >= INHERITANCE_LIMIT)
        problem = problem_new(sheet->arena, statement->name.span, "set the figures directly",
                              "presets use one another deeper than the limit of %d", INHERITANCE_LIMIT);
    if (!preset || problem) {
        fail(loader, problem);
        return;
    }
    sheet->depth++;
    const LoadedPreset *used = preset_load(sheet, preset);
    sheet->depth--;
    if (used->is_loading) {
        fail(loader,
             problem_new(sheet->arena, statement->name.span, "give this preset a name of its own, or remove the `use`",
                         "the preset `%s` uses itself", preset->name));
        return;
    }
    if (used->mistake)
        loader->loaded->mistake = used->mistake;
    PUSH(sheet->arena, loader->loaded->used, preset);
    loader->uses_unlisted |= used->is_unlisted;
    put_settings(loader, &used->settings);
    FOR_EACH (const Statement *, caveat, used->caveats)
        put_caveat(loader, *caveat);
}

static bool is_from_a_project(const Sheet *sheet, const Preset *preset) {
    return !preset->built_in &&
           map_get(&sheet->library->presets_by_key, preset_key(sheet->arena, preset->kind, preset->name)) == preset;
}

LoadedPreset *preset_if_loaded(const Sheet *sheet, const Preset *preset) {
    return preset->index < sheet->loaded.count ? sheet->loaded.items[preset->index] : NULL;
}

LoadedPreset *preset_load(Sheet *sheet, const Preset *preset) {
    Arena *arena = sheet->arena;
    LoadedPreset *loaded = preset_if_loaded(sheet, preset);
    if (loaded)
        return loaded;
    while (sheet->loaded.count <= preset->index)
        PUSH(arena, sheet->loaded, NULL);
    loaded = sheet->loaded.items[preset->index] = NEW(arena, LoadedPreset);
    if (preset->loaded && !sheet->own_library && !sheet->imported.count && !sheet->library->has_project_presets) {
        *loaded = *preset->loaded;
        FOR_EACH (const Preset *, used, loaded->used)
            preset_load(sheet, *used);
        return loaded;
    }
    *loaded = (LoadedPreset){.preset = preset, .is_loading = true};
    if (is_from_a_project(sheet, preset))
        PUSH(arena, sheet->sources, (struct PresetSource){NULL, {arena_copy(arena, &preset, sizeof(Preset *)), 1, 1}});

    const PresetLines *lines = preset->lines;
    if (!lines) {
        PUSH(arena, sheet->unchecked, preset_lines_read(arena, sheet->library, preset, sheet->diagnostics));
        lines = sheet->unchecked.items[sheet->unchecked.count - 1];
    }
    Loader loader = {sheet, loaded};
    loaded->mistake = lines->mistake;
    FOR_EACH (const Statement *const, line, lines->others)
        ((*line)->kind == STATEMENT_USE ? load_use : put_caveat)(&loader, *line);
    put_settings(&loader, &lines->settings);
    if (preset->kind == PRESET_CLASS || preset->kind == PRESET_RUNTIME) {
        loaded->by_slot = NEW_ARRAY(arena, const Statement *, sheet->library->definitions.count);
        FOR_EACH (const Statement *, line, loaded->settings)
            loaded->by_slot[(*line)->slot] = *line;
    }
    loaded->is_unlisted = lines->is_unlisted;
    for (size_t i = 0; loader.uses_unlisted && i < loaded->settings.count; i++)
        loaded->is_unlisted |= line_unlists(sheet->library, loaded->settings.items[i]);
    loaded->is_loading = false;
    return loaded;
}
