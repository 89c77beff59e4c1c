// `headroom render`.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "generator/commands/chart_files.h"
#include "generator/files/path.h"
#include "generator/overwrite/render.h"
#include "generator/pipeline/formats.h"
#include "generator/pipeline/links.h"
#include "generator/stale/changes.h"
#include "output/svg/svg.h"

// A page that comes through a pipe, as from the shell's <(command), counts as one in the working folder.
static bool is_piped(const char *path) {
    return text_equal(path, "-") || text_equal(path, "/dev/stdin") || text_starts_with(path, "/dev/fd/");
}

static int piped_descriptor(const char *path) {
    return text_starts_with(path, "/dev/fd/") ? (int)strtol(path_name(path), NULL, 10) : STDIN_FILENO;
}

// Opens the page's project too. `folder` receives the page's folder in it.
static const Source *read_page(Invocation *invocation, const char *path, Project *project, const char **folder) {
    Arena *arena = invocation->arena;
    FileRequest request = {is_piped(path) ? "stdin.md" : path, .diagnostics = &invocation->diagnostics};
    int file = !is_piped(path) ? file_open(AT_FDCWD, path, request) : dup(piped_descriptor(path));
    if (file < 0 && is_piped(path))
        diagnose_error(request.diagnostics, (Span){0}, NULL, "cannot read '%s': %s", path, strerror(errno));
    if (file < 0)
        return NULL;
    if (project_open_around(arena, project, path_folder(arena, request.shown), folder, request.diagnostics) &&
        (is_piped(path) || root_allows_path(arena, &project->root, path, request.diagnostics)))
        return file_read_text(arena, file, TEXT_FILE_LIMIT, request);
    close(file);
    return NULL;
}

static Bytes make_pdf(Invocation *invocation, Page *page) {
    page->report.paper = (Paper)invocation_choice(invocation, OPTION_PAPER, (int)page->report.paper);
    PdfFonts *fonts = pdf_fonts_new();
    Bytes pdf = page_as_pdf(page, fonts);
    pdf_fonts_free(fonts);
    return pdf;
}

static void point_links_at_site(Page *page) {
    const char *base_url = page->project->settings.site.base_url;
    Catalog catalog = {0};
    // Mistakes in other pages are left for `build` to report.
    if (base_url && project_site_path(page->project, page->folder) &&
        catalog_read(page->arena, &catalog, &page->project->root, &page->project->settings.folders,
                     &(Diagnostics){.arena = page->arena}))
        links_make_absolute(page, &catalog, base_url);
}

static OutputFiles make_files(Invocation *invocation, Page *page, Format format) {
    const char *path = invocation_writes_file(invocation) ? invocation_option(invocation, OPTION_OUTPUT) : NULL;
    OutputFile file = {path, .origin = page->report.source->path};
    if (format == FORMAT_PDF || format == FORMAT_HTML) {
        page_load_images(page, true);
        point_links_at_site(page);
    }
    switch (format) {
    case FORMAT_MARKDOWN:
        // No chart files can be written beside a device such as /dev/null, so there charts are tables.
        return page_as_markdown(page, path && !text_starts_with(path, "/dev/") ? path : NULL, false);
    case FORMAT_PDF:
        file.bytes = make_pdf(invocation, page);
        break;
    case FORMAT_HTML:
        file.bytes = page_as_html(page);
        break;
    case FORMAT_FRAGMENT:
        file.bytes = page_as_fragment(page);
        break;
    case FORMAT_JSON:
        file.bytes = page_as_json(page);
        break;
    }
    OutputFiles files = {0};
    PUSH(page->arena, files, file);
    return files;
}

static bool allows_output(Invocation *invocation, const Page *page, const char *path) {
    Arena *arena = page->arena;
    const Project *project = page->project;
    const char *real = real_path(arena, path);
    Strings sources = {0};
    // A piped page's descriptor is still open, and may lead to a file.
    const char *operand = invocation->operands.items[0];
    PUSH(arena, sources, text_equal(operand, "-") ? "/dev/stdin" : operand);
    if (real && project_has_source(project, real))
        PUSH(arena, sources, real);
    FOR_EACH (const char *const, file, page->files_read)
        PUSH(arena, sources, path_join(arena, project->root.real, *file));
    return invocation_allows_output(invocation, path, &sources) &&
           (project->is_bare_folder || root_allows_path(arena, &project->root, path, page->diagnostics));
}

static void compare(Invocation *invocation, const Page *page, const OutputFile *file, bool is_main) {
    Bytes old = file_peek(page->arena, file->path);
    if (old.data && old.size == file->bytes.size && (!old.size || memcmp(old.data, file->bytes.data, old.size) == 0))
        return;
    Format format = (Format)invocation_choice(invocation, OPTION_TO, 0);
    if (old.data && is_main && format == FORMAT_MARKDOWN)
        changes_in_markdown(&invocation->messages, &page->report, old, file);
    else if (old.data && format == FORMAT_JSON)
        changes_in_json(&invocation->messages, page->scratch, old, file);
    changes_add_file(&invocation->messages, file->path, file->origin, old.data ? FILE_DIFFERS : FILE_MISSING);
}

static void deliver(Invocation *invocation, const Page *page, OutputFiles files) {
    FOR_EACH (const OutputFile, file, files)
        if (file->path && (!allows_output(invocation, page, file->path) ||
                           (file != files.items && !chart_file_is_allowed(page, file->path))))
            return;
    Format format = (Format)invocation_choice(invocation, OPTION_TO, 0);
    // The shell has opened a stream such as /dev/stderr, and chosen what becomes of its file.
    const char *path = files.items->path;
    bool replaces_file = path && !text_starts_with(path, "/dev/std") && !text_starts_with(path, "/dev/fd/") &&
                         !invocation_option(invocation, OPTION_CHECK);
    if (replaces_file && !overwrite_allows_render(page->arena, files.items, format, page->diagnostics))
        return;
    // The charts come first, so that the Markdown never links to one that is not there.
    for (size_t i = files.count; i-- > 0 && !invocation_has_failed(invocation);) {
        if (invocation_option(invocation, OPTION_CHECK))
            compare(invocation, page, &files.items[i], i == 0);
        else if (i)
            file_replace(page->arena, files.items[i].path, files.items[i].bytes, page->diagnostics);
        else
            invocation_output(invocation, files.items[i].bytes);
    }
    if (replaces_file && !invocation_has_failed(invocation))
        overwrite_note_render(path, format);
    if (path && format == FORMAT_MARKDOWN)
        chart_files_clear_lost(invocation, page, path, files.count - 1);
}

static void render(Invocation *invocation, Project *project, const char *folder, const Source *source) {
    Diagnostics *diagnostics = &invocation->diagnostics;
    Format format = (Format)invocation_choice(invocation, OPTION_TO, 0);
    Snippets settings = invocation_snippets(invocation, "--set", &invocation->options[OPTION_SET]);
    Page page = {project, folder, invocation->arena, arena_new(), diagnostics, .cannot_hide = format == FORMAT_PDF};
    page.omits_findings = format != FORMAT_JSON && format != FORMAT_PDF;
    project_load_settings(project, diagnostics);
    if (format == FORMAT_HTML)
        project_load_theme(project, diagnostics);
    page_parse(&page, source, invocation_option(invocation, OPTION_RAW_HTML) != NULL);
    if (settings.count || page_computes(&page)) {
        project_load_presets(project, diagnostics);
        svg_prepare();
    }
    page_evaluate(&page, settings);
    links_check_within(&page);
    if (!diagnostics->errors)
        deliver(invocation, &page, make_files(invocation, &page, format));
    arena_free(page.scratch);
}

static bool has_somewhere_to_write(Invocation *invocation) {
    if (invocation_writes_file(invocation))
        return true;
    if (invocation_option(invocation, OPTION_CHECK))
        invocation_misuse(invocation, "name it with -o", "--check needs the file to compare with");
    else if (invocation_choice(invocation, OPTION_TO, 0) == FORMAT_PDF && isatty(STDOUT_FILENO))
        invocation_misuse(invocation, "name a file with -o, or redirect the output", "a PDF cannot go to a terminal");
    return !invocation->is_misused;
}

static int run(Invocation *invocation) {
    if (!has_somewhere_to_write(invocation))
        return invocation_finish(invocation);
    const char *path = invocation->operands.items[0], *folder;
    Project project = {.root.descriptor = -1};
    const Source *source = read_page(invocation, path, &project, &folder);
    if (source)
        render(invocation, &project, folder, source);
    project_close(&project);
    return invocation_finish(invocation);
}

const Command render_command = {
    .name = "render",
    .operands = "FILE",
    .summary = "turn one page into PDF, HTML, Markdown or JSON",
    .details = "Renders one page, with no project needed, to OUT or standard output. `html` is\n"
               "one self-contained file, and `fragment` the bare body. FILE may be - for\n"
               "standard input.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_BIT(TO) | OPTION_BIT(OUTPUT) | OPTION_BIT(SET) | OPTION_BIT(PAPER) | OPTION_BIT(RAW_HTML) |
               OPTION_BIT(STRICT) | OPTION_BIT(CHECK) | OPTION_BIT(DIAGNOSTICS),
    .run = run,
};
