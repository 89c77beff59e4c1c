// `show plans`: the best plan in a sentence, a table of the runners-up, and their curves.
#include "core/limits/plans.h"

#include "core/views/charts/trade_off.h"
#include "core/views/prose.h"
#include "core/views/text/text.h"

enum { USUAL_ROWS = 6, MOST_ROWS = 200 };

static size_t rows_wanted(View *view) {
    Expr *top = view->show->over.top ? view->show->over.top : view->show->by.top;
    double rows = top ? value_as_double(view_need(view, view->frame, &(Item){.expr = top})) : USUAL_ROWS;
    if (top && !(rows >= 1 && rows <= MOST_ROWS && rows == floor(rows)))
        view_fail(view, top->span, "for example `top 5`", "`top` needs a whole number from 1 to %d", MOST_ROWS);
    return view->problem ? 0 : (size_t)rows;
}

static const char *entry_title(const View *view, const Planning *planning, size_t entry) {
    const Preset *own = view->frame->settings.device;
    return entry != OWN_ENTRY ? stop_title(view->arena, stops_at(&planning->entries, entry))
           : own              ? own->title
                              : "This device";
}

// A limit that lacks an input is a mistake, and no reason to say that nothing would do.
static void tell_of_no_plan(View *view, const Planning *planning) {
    Frame *frame = planning->unserved.count ? planning_entry(planning, planning->unserved.items[0]) : view->frame;
    view_require(view, frame, "requires");
    Assessment assessment = view_assess(view, frame);
    FOR_EACH (const Judgement, judgement, assessment.list)
        if (judgement->doubt == DOUBT_UNDECIDED)
            view_need(view, frame,
                      &(Item){.expr = judgement->limit->need, .is_built_in = !judgement->limit->is_authors});
    Node *paragraph = node_add(view->arena, view->node, NODE_PARAGRAPH);
    node_add_text(view->arena, paragraph, NODE_STRONG, "No plan meets every need, with any number of these devices.");
    Strings reasons = view_texts(view, frame, "none");
    if (reasons.count)
        prose_add(view->arena, paragraph, text_format(view->arena, " %s", reasons.items[0]));
}

static Items columns_of(View *view, Frame *best) {
    Items columns = {0};
    Fields declared = view_fields(view, best, "column");
    const Expr *own = view->show->by.name;
    const Expr *format = library_view(view->scenario->sheet->library, "formats of plans")->axis.name;
    if (own && own->as.reference.slot != format->as.reference.slot)
        PUSH(view->arena, columns, (Item){.expr = view->show->by.name});
    FOR_EACH (const Field, field, declared)
        PUSH(view->arena, columns, field->item);
    FOR_EACH (const Item, item, view->show->items)
        PUSH(view->arena, columns, *item);
    return columns;
}

static void add_notes(View *view, const Planning *planning, Frame *const *frames, size_t count) {
    Arena *arena = view->arena;
    Strings notes = {0}, unserved = {0};
    for (size_t i = 0; i < count; i++) {
        Strings own = view_texts(view, frames[i], "note");
        FOR_EACH (const char *, note, own)
            strings_add_once(arena, &notes, *note);
    }
    FOR_EACH (const size_t, entry, planning->unserved)
        PUSH(arena, unserved, entry_title(view, planning, *entry));
    if (unserved.count && !planning->entries.axis->is_all)
        PUSH(arena, notes, text_format(arena, "No plan with %s meets every need.", text_join(arena, &unserved, "or")));
    if (planning->passed_over)
        PUSH(arena, notes, "Devices without a price are left out.");
    prose_add_sentences(arena, view->node, &notes);
}

void show_plans(View *view) {
    Arena *arena = view->arena;
    // `top` counts plans here, on whichever axis it stands.
    Axis *entries = arena_copy(arena, &view->show->over, sizeof *entries), formats = view->show->by;
    entries->top = formats.top = NULL;
    size_t count = rows_wanted(view);
    if (entries->kind == AXIS_NAME || view->show->by.kind > AXIS_NAME)
        view_fail(view, view->span, "for example `show plans over device in h100-sxm, h200-sxm by quant in \"FP8\"`",
                  "plans go `over` devices, rows or scenarios, and `by` the values of a name");
    if (entries->kind < AXIS_ROW)
        view_require(view, view->frame, "requires");
    if (view->problem)
        return;
    Scope scope = {.frame = view->frame};
    Planning planning = plans_find(&scope, entries, &formats, count);
    if (planning.problem)
        view_pass(view, value_at(arena, value_of_problem(planning.problem), view->span));
    count = planning.plans.count < count ? planning.plans.count : count;
    if (!count && !view->problem)
        tell_of_no_plan(view, &planning);
    if (!count || view->problem)
        return;
    Frame **frames = NEW_ARRAY(arena, Frame *, count);
    Strings titles = {0};
    for (size_t i = 0; i < count; i++) {
        frames[i] = planning_frame(&planning, &planning.plans.items[i]);
        view_require(view, frames[i], "requires");
        view_assess(view, frames[i]);
        PUSH(arena, titles, entry_title(view, &planning, planning.plans.items[i].entry));
    }
    if (view->problem)
        return;
    node_add_text(arena, node_add(arena, view->node, NODE_PARAGRAPH), NODE_STRONG, view_text(view, *frames, "lead"));
    Items columns = columns_of(view, *frames);
    table_add_frames(view, entries->kind >= AXIS_ROW ? "Offer" : "Device", &titles, frames, &columns);
    add_notes(view, &planning, frames, count);
    trade_off_add(view, frames, count);
}
