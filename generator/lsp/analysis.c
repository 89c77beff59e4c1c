// Takes an open file through the same steps as `render`, `update` or `check`, short of writing anything.
#include "generator/lsp/analysis.h"

#include "generator/files/memory_file.h"
#include "generator/files/path.h"
#include "generator/lsp/locations.h"
#include "generator/pipeline/links.h"
#include "generator/project/layout.h"
#include "generator/regions/regions.h"

bool analysis_holds(const Analysis *analysis, Span span) {
    return span.source && text_equal(span.source->path, analysis->source->path) &&
           span.source->size == analysis->source->size;
}

static void take_messages(Analysis *analysis, const Diagnostics *found) {
    FOR_EACH (const Diagnostic, message, found->list)
        diagnose(&analysis->diagnostics, *message);
}

static void load_presets(Analysis *analysis, Diagnostics *diagnostics) {
    if (!analysis->project.library)
        project_load_presets_into(&analysis->project, library_copy(analysis->arena, analysis->built_in), diagnostics);
}

// The script's importer points at the page, so that lasts as long. Its messages are its own until they are taken.
static Page *page_like(const Page *blank) {
    Page *page = arena_copy(blank->arena, blank, sizeof *page);
    page->diagnostics = arena_copy(page->arena, &(Diagnostics){.arena = page->arena}, sizeof(Diagnostics));
    page->omits_findings = true;
    return page;
}

// An editor hands over every Markdown file, and one that is no page may have what a page is warned of.
static void analyse_page(Analysis *analysis, Page *page) {
    page_parse(page, analysis->source, false);
    bool computes = page_computes(page);
    if (computes)
        load_presets(analysis, page->diagnostics);
    page_evaluate(page, (Snippets){0});
    links_check_within(page);
    PUSH(page->arena, analysis->scripts, (RunScript){&page->document->script, page->workbook, true});
    if (computes || path_below(CONTENT_FOLDER, page->folder))
        take_messages(analysis, page->diagnostics);
}

static void analyse_regions(Analysis *analysis, Page *page) {
    Arena *arena = page->arena;
    Regions regions = regions_read(arena, page->scratch, analysis->source, page->diagnostics);
    page->document =
        arena_copy(arena, &(Document){arena, analysis->source, .script = regions.script}, sizeof(Document));
    if (page_computes(page)) {
        load_presets(analysis, page->diagnostics);
        page_run_script(page, (Snippets){0});
        PUSH(arena, analysis->scripts, (RunScript){&page->document->script, page->workbook});
    }
    take_messages(analysis, page->diagnostics);
}

// A file that is not saved yet, or that lies outside scenarios/, is not among the project's presets by itself.
static void analyse_presets(Analysis *analysis, const char *folder) {
    Project *project = &analysis->project;
    Diagnostics found = {.arena = analysis->arena};
    load_presets(analysis, &found);
    const char *path = path_join(analysis->arena, folder, path_name(analysis->source->path));
    if (project->is_bare_folder || !path_below(PRESETS_FOLDER, path) ||
        root_find(analysis->arena, &project->root, path).kind != ENTRY_FILE)
        library_add_presets(project->library, analysis->source, &found);
    Presets presets = library_presets(analysis->arena, project->library);
    FOR_EACH (const Preset *, preset, presets)
        if (analysis_holds(analysis, (*preset)->header))
            library_check_preset(project->library, *preset, &found);
    take_messages(analysis, &found);
    analysis->awaits_presets = true;
}

static ScriptBlock preset_as_block(Arena *arena, const Preset *preset) {
    const Source *source = preset->header.source;
    Span start = {source, preset->header.start, preset->header.start};
    ScriptBlock block = {{"", start}, .node = node_new(arena, NODE_SCENARIO)};
    block.node->span = (Span){source, start.start, preset->body.end};
    for (size_t line = span_line(start) + 1; source_line(source, line).start < preset->body.end; line++)
        PUSH(arena, block.lines, span_snippet(arena, source_line(source, line)));
    return block;
}

void analysis_run_scripts(Analysis *analysis) {
    if (!analysis->awaits_presets)
        return;
    analysis->awaits_presets = false;
    Arena *arena = analysis->arena;
    Diagnostics *ignored = arena_copy(arena, &(Diagnostics){.arena = arena}, sizeof *ignored);
    Script *script = NEW(arena, Script);
    Presets presets = presets_index(arena, analysis->source, 0, ignored);
    FOR_EACH (const Preset *, preset, presets)
        PUSH(arena, script->blocks, preset_as_block(arena, *preset));
    PUSH(arena, analysis->scripts,
         (RunScript){script, workbook_run(arena, analysis->project.library, script, ignored)});
}

static void analyse(Analysis *analysis, const Documents *documents, const OpenDocument *document) {
    Arena *arena = analysis->arena;
    Project *project = &analysis->project;
    Diagnostics *diagnostics = &analysis->diagnostics;
    FileRequest request = {document->path, .diagnostics = diagnostics};
    const char *folder;
    if (!file_read_text(arena, memory_file_new(document_bytes(document)), TEXT_FILE_LIMIT, request) ||
        !project_open_around(arena, project, path_folder(arena, document->path), &folder, diagnostics))
        return;
    project->root.overlay = documents_overlay(documents);
    if (document->holds == HOLDS_PRESETS) {
        analyse_presets(analysis, folder);
        return;
    }
    // A mistake in the settings is left for the commands to report.
    if (!project->is_bare_folder)
        project->settings = settings_read(arena, &project->root, &(Diagnostics){.arena = arena});
    Page page = {project, folder, arena, arena_new()};
    analyse_page(analysis, page_like(&page));
    if (strstr(analysis->source->text, "<!--"))
        analyse_regions(analysis, page_like(&page));
    arena_free(page.scratch);
}

Analysis *document_analysis(const Documents *documents, OpenDocument *document) {
    if (document->analysis)
        return document->analysis;
    Arena *arena = arena_new();
    Bytes text = document_bytes(document);
    Analysis *analysis = document->analysis = NEW(arena, Analysis);
    *analysis = (Analysis){
        arena, source_new(arena, document->path, text_copy(arena, (const char *)text.data, text.size), text.size),
        documents->built_in, .project.root.descriptor = -1, .diagnostics.arena = arena};
    if (document->holds != HOLDS_OTHER && !location_is_copy(document->path))
        analyse(analysis, documents, document);
    project_close(&analysis->project);
    diagnostics_sort(&analysis->diagnostics);
    return analysis;
}

void document_drop_analysis(OpenDocument *document) {
    if (document->analysis)
        arena_free(document->analysis->arena);
    document->analysis = NULL;
    document->is_published = false;
}
