// One page on its way from Markdown to a finished report. `render`, `build` and the preview all go through here.
#pragma once

#include "generator/markdown/markdown.h"
#include "generator/project/project.h"

typedef struct {
    // Set by the caller.
    const Project *project;
    const char *folder; // the page's, relative to the project's
    Arena *arena;       // holds all that follows
    Arena *scratch;
    Diagnostics *diagnostics;
    bool cannot_hide;    // it is for a PDF or the search, which would show a trusted page's hidden elements
    bool omits_findings; // it becomes neither JSON nor a PDF, so the verdicts that it does not show are not needed
    bool tries_controls; // it is also computed at the ends and options of its controls

    Document *document;
    Workbook *workbook; // NULL when the page has nothing to compute
    Report report;
    Strings files_read; // imports and images, relative to the project's folder
} Page;

void page_parse(Page *page, const Source *source, bool raw_html);
// Computes the page and fills its report. `settings` follow those of the front matter.
void page_evaluate(Page *page, Snippets settings);
// The part of that which runs `page->document->script`.
void page_run_script(Page *page, Snippets settings);

// Those of the further folder that it lies in, if any.
FurtherFolder page_defaults(const Page *page);

static inline bool page_computes(const Page *page) {
    const Script *script = &page->document->script;
    return script->blocks.count || script->values.count || script->settings.count || script->brief.scenario.text;
}

static inline bool page_has_scenario(const Page *page) {
    return page->document->script.blocks.count > 0;
}
