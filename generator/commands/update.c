// `headroom update`.
#include <fcntl.h>
#include <unistd.h>

#include "generator/commands/chart_files.h"
#include "generator/console/terminal.h"
#include "generator/files/path.h"
#include "generator/regions/regions.h"
#include "generator/stale/changes.h"
#include "output/svg/svg.h"

typedef struct {
    size_t regions, stale_files;
} Totals;

// The file with its regions filled, and then its charts. With --check, it says how each region differs.
static OutputFiles fill(Invocation *invocation, const Page *page, const Regions *regions) {
    Arena *arena = page->arena;
    const Source *source = regions->source;
    ChartFiles charts = {.stem = path_without_extension(arena, path_name(source->path))};
    Buffer out = {.arena = arena};
    size_t copied = 0;
    FOR_EACH (const Region, region, regions->list) {
        const char *old = span_snippet(arena, region->inside).text, *now = region_text(arena, region, &charts);
        buffer_add_bytes(&out, source->text + copied, region->inside.start - copied);
        buffer_add(&out, now);
        copied = region->inside.end;
        if (invocation_option(invocation, OPTION_CHECK) && !text_equal(old, now))
            changes_in_region(&invocation->messages, arena, &regions->script, region->node, old, now);
    }
    buffer_add_bytes(&out, source->text + copied, source->size - copied);
    OutputFiles files = {0};
    PUSH(arena, files, (OutputFile){source->path, .bytes = bytes_of(&out)});
    page_add_chart_files(page, &files, &charts);
    return files;
}

static bool holds(Bytes old, Bytes now) {
    return old.data && old.size == now.size && (!old.size || memcmp(old.data, now.data, old.size) == 0);
}

static bool may_write(Invocation *invocation, const Page *page, const Source *source, OutputFiles files) {
    for (size_t i = 1; i < files.count; i++)
        if (!invocation_allows_output(invocation, files.items[i].path, &(Strings){0}) ||
            !chart_file_is_allowed(page, files.items[i].path))
            return false;
    if (holds(file_peek(page->arena, real_path(page->arena, source->path)),
              (Bytes){(const unsigned char *)source->text, source->size}))
        return true;
    diagnose_error(page->diagnostics, (Span){0}, "run the command again", "'%s' changed while it was being updated",
                   source->path);
    return false;
}

// The charts come first, so that the Markdown never links to one that is not there. A link to the file stays a link.
static bool deliver(Invocation *invocation, const Page *page, OutputFiles files) {
    bool is_stale = false;
    for (size_t i = files.count; i-- > 0 && !page->diagnostics->errors;) {
        const OutputFile *file = &files.items[i];
        const char *path = i ? file->path : real_path(page->arena, file->path);
        Bytes old = file_peek(page->arena, path);
        if (holds(old, file->bytes))
            continue;
        is_stale = true;
        if (invocation_option(invocation, OPTION_CHECK))
            changes_add_file(&invocation->messages, file->path, NULL, old.data ? FILE_DIFFERS : FILE_MISSING);
        else
            file_replace(page->arena, path, file->bytes, page->diagnostics);
    }
    chart_files_clear_lost(invocation, page, files.items->path, files.count - 1);
    return is_stale;
}

static void update_regions(Invocation *invocation, Project *project, Page *page, const Source *source, Totals *totals) {
    Regions regions = regions_read(page->arena, page->scratch, source, page->diagnostics);
    totals->regions += regions.list.count;
    if (!regions.list.count || page->diagnostics->errors)
        return;
    project_load_settings(project, page->diagnostics);
    project_load_presets(project, page->diagnostics);
    svg_prepare();
    page->report.accent = project->settings.accent;
    page->document = &(Document){page->arena, source, .script = regions.script};
    page->omits_findings = true;
    page_run_script(page, (Snippets){0});
    if (!invocation_has_failed(invocation)) {
        OutputFiles files = fill(invocation, page, &regions);
        if (may_write(invocation, page, source, files))
            totals->stale_files += deliver(invocation, page, files);
    }
    page->document = NULL;
}

// A mistake in one file keeps only that file from being written.
static void update_file(Invocation *invocation, const char *path, Totals *totals) {
    Arena *arena = arena_new();
    Diagnostics *diagnostics = &invocation->diagnostics;
    Project project = {.root.descriptor = -1};
    Page page = {&project, .arena = arena, .scratch = arena_new(), .diagnostics = diagnostics};
    FileRequest request = {path, .diagnostics = diagnostics};
    int file = file_open(AT_FDCWD, path, request);
    if (file >= 0 && project_open_around(arena, &project, path_folder(arena, path), &page.folder, diagnostics) &&
        root_allows_path(arena, &project.root, path, diagnostics)) {
        const Source *source = file_read_text(arena, file, TEXT_FILE_LIMIT, request);
        if (source)
            update_regions(invocation, &project, &page, source, totals);
    } else if (file >= 0) {
        close(file);
    }
    messages_take(&invocation->messages, diagnostics);
    *diagnostics = (Diagnostics){.arena = invocation->arena};
    project_close(&project);
    arena_free(page.scratch);
    arena_free(arena);
}

static int run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    Totals totals = {0};
    Messages all = {.arena = arena};
    FOR_EACH (const char *, path, invocation->operands) {
        update_file(invocation, *path, &totals);
        messages_append(&all, &invocation->messages);
        invocation->messages = (Messages){.arena = arena};
    }
    invocation->messages = all;
    if (!totals.regions && !all.errors)
        diagnose_warning(&invocation->diagnostics, (Span){0}, "`headroom update --help` shows the markers",
                         "there is no region to update in %s",
                         invocation->operands.count > 1 ? "any of these files" : invocation->operands.items[0]);
    int status = invocation_finish(invocation);
    bool only_checks = invocation_option(invocation, OPTION_CHECK) != NULL;
    if (totals.regions)
        invocation_summarize(invocation, "%s in %s: %s %s", counted(arena, totals.regions, "region"),
                             counted(arena, invocation->operands.count, "file"),
                             counted(arena, totals.stale_files, "file"),
                             !only_checks         ? "rewritten"
                             : totals.stale_files ? "stale; `headroom update` without `--check` mends that"
                                                  : "stale");
    return status;
}

const Command update_command = {
    .name = "update",
    .operands = "FILE...",
    .summary = "rewrite the marked regions of Markdown files that you keep by hand",
    .details = "Rewrites the text between the markers, and no other byte. The first marker\n"
               "holds the lines of a scenario block:\n"
               "\n"
               "    <!-- headroom\n"
               "    params = 8B\n"
               "    weight_bits = 4 bit\n"
               "    show table weights\n"
               "    -->\n"
               "    <!-- /headroom -->\n"
               "\n"
               "One value in a line of text: <!-- headroom = weights --><!-- /headroom -->",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTION_BIT(CHECK) | OPTION_BIT(STRICT) | OPTION_BIT(DIAGNOSTICS),
    .run = run,
};
