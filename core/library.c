// Loads the embedded formulas and presets, and a project's own presets beside them.
#include "core/library.h"

#include "core/base/embedded.h"
#include "core/check/lines.h"
#include "core/eval/mistakes.h"
#include "core/library/formula_file.h"
#include "core/primitives.h"
#include "core/sheet/presets.h"
#include "core/sheet/settings.h"

static bool reads_alike(const Preset *a, const Preset *b) {
    size_t size = a->body.end - a->header.start;
    return size == b->body.end - b->header.start &&
           memcmp(a->header.source->text + a->header.start, b->header.source->text + b->header.start, size) == 0;
}

static void add_presets(Library *library, const Source *source, bool built_in, Diagnostics *diagnostics) {
    Arena *arena = library->arena;
    Presets presets = presets_index(arena, source, 0, diagnostics);
    FOR_EACH (const Preset *, each, presets) {
        Preset *preset = (Preset *)*each;
        preset->built_in = built_in;
        const char *key = preset_key(arena, preset->kind, preset->name);
        const Preset *earlier = map_get(&library->presets_by_key, key);
        if (earlier && earlier->built_in == built_in) {
            diagnose_error(diagnostics, preset->header, "give each preset its own name",
                           "there is already a preset named `%s`, at %s:%zu", preset->name,
                           earlier->header.source->path, span_position(earlier->header).line);
            continue;
        }
        // An unchanged copy of a built-in preset need not travel with the pages that use it.
        if (earlier && reads_alike(earlier, preset))
            continue;
        map_put(arena, &library->presets_by_key, key, preset);
        library->has_project_presets |= !built_in;
        Strings lets = built_in ? (Strings){0} : preset_let_names(arena, preset);
        FOR_EACH (const char *, name, lets)
            if (library->preset_lets.count <= OWN_NAME_LIMIT)
                strings_add_once(arena, &library->preset_lets, *name);
        preset->index = earlier ? earlier->index : library->presets.count;
        if (earlier)
            library->presets.items[earlier->index] = preset;
        else
            PUSH(arena, library->presets, preset);
    }
}

static const Source *embedded_source(Arena *arena, const EmbeddedFile *file) {
    return source_new(arena, file->path, file->data, embedded_size(file));
}

static void add_formulas(Library *library, const Source *source) {
    Strings included = formula_file_read(library, source, &library->faults);
    FOR_EACH (const char *, name, included) {
        const EmbeddedFile *file =
            embedded_find(embedded_library, text_format(library->arena, "core/formulas/%s.scenario", *name));
        if (file)
            add_formulas(library, embedded_source(library->arena, file));
        else
            diagnose_error(&library->faults, (Span){source, 0, 0}, NULL, "there is no file of formulas named `%s`",
                           *name);
    }
}

Library *library_new_with(Arena *arena, const Source *formulas) {
    Library *library = NEW(arena, Library);
    library->arena = library->faults.arena = arena;
    add_formulas(library, embedded_source(arena, embedded_find(embedded_library, "core/formulas/index.scenario")));
    if (formulas)
        add_formulas(library, formulas);
    check_formulas(library, &library->faults);
    for (const EmbeddedFile *file = embedded_library; file->path; file++)
        if (!text_starts_with(file->path, "core/"))
            add_presets(library, embedded_source(arena, file), true, &library->faults);
    return library;
}

Library *library_new(Arena *arena) {
    return library_new_with(arena, NULL);
}

void library_read_ahead(Library *library) {
    FOR_EACH (const Preset *, preset, library->presets) {
        if (!(*preset)->built_in)
            continue;
        PresetLines *lines = preset_lines_read(library->arena, library, *preset, &library->faults);
        check_preset_lines(library->arena, library, lines, &library->faults);
        ((Preset *)*preset)->lines = lines;
    }
    if (library->has_project_presets)
        return;
    Sheet *sheet = sheet_prepare(library->arena, library, &(Script){0}, &library->faults);
    FOR_EACH (const Preset *, preset, library->presets)
        ((Preset *)*preset)->loaded = preset_load(sheet, *preset);
}

Library *library_copy(Arena *arena, const Library *built_in) {
    Library *library = arena_copy(arena, built_in, sizeof *library);
    library->arena = arena;
    library->presets = library_presets(arena, built_in);
    library->presets_by_key = (Map){0};
    FOR_EACH (const Preset *, preset, library->presets)
        map_put(arena, &library->presets_by_key, preset_key(arena, (*preset)->kind, (*preset)->name), *preset);
    return library;
}

void library_add_presets(Library *library, const Source *source, Diagnostics *diagnostics) {
    add_presets(library, source, false, diagnostics);
}

void library_check_preset(const Library *library, const Preset *preset, Diagnostics *diagnostics) {
    Arena *arena = arena_new();
    Diagnostics found = {.arena = arena};
    Sheet *sheet = sheet_prepare(arena, library, &(Script){0}, &found);
    Scenario *scenario = sheet->scenarios.items[0];
    scenario->span = preset->header;
    settings_use(arena, &scenario->settings, preset_load_checked(sheet, preset),
                 (Setting){.owner = scenario, .blame = preset->header}, NULL);
    report_broken_constraints(scenario);
    report_faulty_lines(scenario);
    sheet_release(sheet);
    FOR_EACH (const Diagnostic, problem, found.list)
        (problem->severity == SEVERITY_ERROR ? diagnose_error : diagnose_warning)(
            diagnostics, problem->span, problem->hint, "%s", problem->message);
    arena_free(arena);
}

void library_check_presets(const Library *library, Diagnostics *diagnostics) {
    FOR_EACH (const Preset *, preset, library->presets)
        if (!(*preset)->built_in)
            library_check_preset(library, *preset, diagnostics);
}

Presets library_presets(Arena *arena, const Library *library) {
    Presets presets = library->presets;
    presets.items = arena_copy(arena, presets.items, presets.count * sizeof *presets.items);
    presets.capacity = presets.count;
    return presets;
}

NameSummaries library_names(Arena *arena, const Library *library) {
    NameSummaries names = {0};
    FOR_EACH (Definition *, each, library->definitions) {
        const Definition *definition = *each;
        if (!definition->is_internal)
            PUSH(arena, names,
                 (NameSummary){definition->name, definition->label, definition->about,
                               definition_unit(arena, definition), definition->is_input});
    }
    return names;
}
