// Parses a page, runs its scenarios with the files that they import, and assembles the report.
#include "generator/pipeline/page.h"

#include "core/control_trials.h"
#include "generator/files/memory_file.h"
#include "generator/files/path.h"
#include "generator/import/import.h"
#include "generator/markdown/page/scenario_comments.h"
#include "generator/markdown/shown_source.h"
#include "generator/pipeline/address.h"
#include "generator/pipeline/filled_formulas.h"
#include "output/text/exported_page.h"

// A page's own logo is found, checked and published like any of its images.
static void choose_look(Page *page) {
    const FrontMatter *front = &page->document->front_matter;
    const Project *project = page->project;
    Report *report = &page->report;
    report->accent = front->accent.is_given ? front->accent : project->settings.accent;
    report->logo = project->logo;
    report->logo_span = front->logo.text ? front->logo.span : project->settings.logo.span;
    if (!front->logo.text)
        return;
    Link *logo = NEW(page->arena, Link);
    logo->url = front->logo.text;
    report->logo = logo;
    PUSH(page->arena, page->document->links, (PageLink){logo, front->logo.span, true});
}

FurtherFolder page_defaults(const Page *page) {
    const FurtherFolder *folder = folders_find(&page->project->settings.folders, page->folder);
    return folder ? *folder : (FurtherFolder){0};
}

void page_parse(Page *page, const Source *source, bool raw_html) {
    page->report.raw_html = raw_html || page->project->settings.raw_html;
    HtmlTrust trust = !page->report.raw_html ? HTML_FILTERED : page->cannot_hide ? HTML_TRUSTED_VISIBLE : HTML_TRUSTED;
    page->document =
        markdown_parse(page->arena, page->scratch, exported_page_source(page->arena, source), trust, page->diagnostics);
    choose_look(page);
    const FrontMatter *front = &page->document->front_matter;
    if (front->has_show_source ? front->show_source : page_defaults(page).shows_source)
        shown_source_add(page->document);
    FOR_EACH (const PageLink, link, page->document->links) {
        const char *image = link->is_image ? address_read(page, link->link->url).path : NULL;
        if (image)
            PUSH(page->arena, page->files_read, image);
    }
}

// The text of the first code block that says it is the file at this path of the project, or NULL.
static const char *shown_file(const Page *page, Arena *arena, const char *path) {
    FOR_EACH (const ShownFile, file, page->document->shown_files) {
        const char *named = path_normalize(arena, path_join(arena, page->folder, file->path));
        if (named && text_equal(named, path))
            return file->text;
    }
    return NULL;
}

static int open_in_project(void *context, Arena *arena, const char *path, Span where, Diagnostics *diagnostics) {
    Page *page = context;
    const Root *root = &page->project->root;
    Entry entry = root_find(arena, root, path);
    const char *text = entry.kind == ENTRY_MISSING ? shown_file(page, arena, entry.path) : NULL;
    if (text)
        return memory_file_new((Bytes){(const unsigned char *)text, strlen(text)});
    if (entry.kind == ENTRY_FILE)
        PUSH(page->arena, page->files_read, text_copy(page->arena, entry.real, strlen(entry.real)));
    const char *shown = *path == '/' ? path : root_shown(arena, root, entry.path);
    return root_open_entry(root, entry, (FileRequest){shown, where, diagnostics});
}

static const Source *borrowed_source(Arena *arena, const Page *page, const Borrowed *borrowed) {
    const char *name = text_format(arena, "%s (borrowed)", page->document->source->path);
    return source_new(arena, name, borrowed->text, strlen(borrowed->text));
}

static const Source *load_import(void *context, Arena *arena, ImportRequest *request, Diagnostics *diagnostics) {
    Page *page = context;
    const char *written = request->path;
    FOR_EACH (const Borrowed, borrowed, page->document->front_matter.borrowed)
        if (borrowed->path && text_equal(borrowed->path, request->key))
            return borrowed_source(arena, page, borrowed);
    const char *path = *written == '/' ? written : path_join(arena, page->folder, written);
    const char *normal = *written == '/' ? NULL : path_normalize(arena, path);
    path = normal ? normal : path;
    return import_requested(arena, &(ImportFiles){open_in_project, page}, request, path,
                            normal ? root_shown(arena, &page->project->root, path) : written, diagnostics);
}

// An exported page brings the presets that it was computed with, and the project's own must not change its figures.
static const Library *library_for(const Page *page) {
    Library *own = NULL;
    FOR_EACH (const Borrowed, borrowed, page->document->front_matter.borrowed) {
        if (borrowed->path)
            continue;
        own = own ? own : library_new(page->arena);
        library_add_presets(own, borrowed_source(page->arena, page, borrowed), page->diagnostics);
    }
    return own ? own : project_library(page->project);
}

void page_run_script(Page *page, Snippets settings) {
    Script *script = &page->document->script;
    FOR_EACH (const Snippet, setting, settings)
        PUSH(page->arena, script->settings, *setting);
    FOR_EACH (Snippet, setting, script->settings)
        *setting = scenario_line_without_comment(page->arena, *setting);
    if (!page_computes(page))
        return;
    script->importer = (Importer){load_import, page};
    const Library *library = library_for(page);
    page->workbook = workbook_run(page->arena, library, script, page->diagnostics);
    formulas_fill(page->document);
    if (page->diagnostics->errors)
        return;
    if (!page->omits_findings)
        page->report.findings = workbook_findings(page->workbook);
    BorrowedList borrowed = workbook_borrowed(page->workbook);
    FOR_EACH (const Borrowed, file, borrowed)
        PUSH(page->arena, page->report.borrowed,
             (Borrowed){file->path, scenario_text_without_comments(page->arena, file->text)});
    if (page->tries_controls)
        control_trials_run(library, script, &page->report.borrowed, page->diagnostics);
}

static const char *first_of(const char *text, const char *fallback) {
    return text ? text : fallback;
}

void page_evaluate(Page *page, Snippets settings) {
    Document *document = page->document;
    page_run_script(page, settings);
    markdown_finish(document, page->diagnostics);

    const FrontMatter *front = &document->front_matter;
    const Settings *defaults = &page->project->settings;
    Report *report = &page->report;
    report->source = document->source;
    report->private_text = document->private_text;
    report->title = document->title;
    report->body_has_title = document->body_has_title;
    report->description = front->description;
    report->author = first_of(front->author, defaults->site.author);
    report->date = front->date;
    report->language = first_of(front->language, first_of(defaults->site.language, "en"));
    report->body = document->body;
    report->script = &document->script;
    report->paper = front->has_paper ? front->paper : defaults->paper;
}
