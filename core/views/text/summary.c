// The short views: key figures, the tables of limits and of jobs, break-even points and sensitivity.
#include "core/eval/usage.h"
#include "core/eval/what_if.h"
#include "core/limits/break_even.h"
#include "core/views/prose.h"
#include "core/views/text/text.h"

enum { MOST_KEY_FIGURES = 4, MOST_SENSITIVITIES = 10 };

static void fail_for_lack_of_model(View *view) {
    view->declaration = library_view(view->scenario->sheet->library, "verdict");
    view_require(view, view->frame, "lacking");
    view_decline(view, "the size of the model is");
}

static void add_key_figure(View *view, Node *figures, const Item *item, Value value) {
    node_add_text(view->arena, figures, NODE_KEY_FIGURE, view_print(view, view->frame, item, value))->as.label =
        view_label(view, item);
}

// Unless the author names them, they are the first of the declared ones that are known.
void show_figures(View *view) {
    Node *figures = node_add(view->arena, view->node, NODE_KEY_FIGURES);
    FOR_EACH (const Item, item, view->show->items)
        add_key_figure(view, figures, item, view_need(view, view->frame, item));
    Fields usual = view->show->items.count ? (Fields){0} : view_fields(view, view->frame, "figure");
    for (size_t i = 0, count = 0; i < usual.count && count < MOST_KEY_FIGURES; i++) {
        Value value = view_pass(view, view_try(view, view->frame, &usual.items[i].item));
        if (value.kind == VALUE_NUMBER && ++count)
            add_key_figure(view, figures, &usual.items[i].item, value);
    }
    if (!figures->first)
        fail_for_lack_of_model(view);
}

void show_limits(View *view) {
    Arena *arena = view->arena;
    Assessment assessment = view_assess(view, view->frame);
    if (!assessment.binding)
        fail_for_lack_of_model(view);
    Node *table = node_new(arena, NODE_TABLE);
    prose_add_row(arena, table, "lrrrl", "Limit", "Needed", "Available", "Gap", "Outcome");
    FOR_EACH (const Judgement, judgement, assessment.list) {
        LimitWords words = view_limit_words(view, view->frame, judgement);
        const char *bound = words.is_lower_bound ? "≥" NO_BREAK_SPACE : "";
        prose_add_row(arena, table, "lrrrl", words.label, text_format(arena, "%s%s", bound, words.needed),
                      words.available,
                      text_format(arena, "%s%s", judgement->gap.kind == VALUE_NUMBER ? bound : "", words.gap),
                      judgement->tone == TONE_FALLS_SHORT ? "falls short" : limit_outcome_alone(&words));
    }
    view_add_figure(view, table);
}

void show_break_even(View *view) {
    Arena *arena = view->arena;
    Assessment assessment = view_assess(view, view->frame);
    Scope scope = {.frame = view->frame, .is_built_in = true};
    Node *table = node_new(arena, NODE_TABLE);
    prose_add_row(arena, table, "lrr", "Input, changed alone", "Now", "Break-even");
    FOR_EACH (const Judgement, judgement, assessment.list) {
        if (view->is_short && !assessment_is_at_issue(&assessment, judgement))
            continue;
        BreakEvens points =
            break_evens_of(&scope, judgement, (BreakEvenOptions){.skips_costly = view->audience != FOR_PAGE});
        FOR_EACH (const BreakEven, point, points)
            prose_add_row(arena, table, "lrr", text_format(arena, "%s, %s", point->label, point->aim),
                          point->now.kind == VALUE_MISSING ? "not given" : view_format(view, point->now),
                          point->amount);
    }
    usage_note(&scope, true, view->audience);
    if (table->first == table->last)
        fail_for_lack_of_model(view);
    view_add_figure(view, table);
}

void show_jobs(View *view) {
    Arena *arena = view->arena;
    if (!view->scenario->jobs.count)
        view_fail(view, view->span, "list them in this block: `run speech, chat`", "this block runs no jobs");
    view_require(view, view->frame, "requires");
    Node *table = node_new(arena, NODE_TABLE), *header = prose_add_row(arena, table, "l", "Job");
    Fields columns = view_fields(view, view->frame, "column");
    FOR_EACH (const Field, column, columns)
        node_add_cell(arena, header, ALIGN_RIGHT, view_label(view, &column->item));
    for (size_t i = 0; i < view->scenario->jobs.count && !view->problem; i++) {
        Node *row = prose_add_row(arena, table, "l", view->scenario->jobs.items[i]->title);
        FOR_EACH (const Field, column, columns) {
            Value value = view_pass(view, view_try(view, frame_job(view->frame, i), &column->item));
            node_add_cell(arena, row, ALIGN_RIGHT,
                          value.kind == VALUE_MISSING ? "–"
                                                      : view_mark_unloaded(view, view_format(view, value), value));
        }
    }
    view_add_figure(view, table);
}

void show_sensitivity(View *view) {
    Arena *arena = view->arena;
    if (view->show->items.count != 1) {
        view_fail(view, view->span, "for example `show sensitivity decode_speed`",
                  "`show sensitivity` needs one value");
        return;
    }
    const Item *item = &view->show->items.items[0];
    Value value = view_need(view, view->frame, item);
    if (item->expr->type.kind > TYPE_NUMBER)
        view_fail(view, item->expr->span, "for example `show sensitivity decode_speed`", "sensitivity needs a number");
    Sensitivities found = sensitivities_of(&(Scope){.frame = view->frame}, item->expr, &value);
    const char *label = text_lower_label(arena, view_label(view, item));
    if (!found.count) {
        node_add_text(
            arena, view->node, NODE_PARAGRAPH,
            text_format(arena, "No small change to an input moves %s, which is %s.", label, view_format(view, value)));
        return;
    }
    Node *table = node_new(arena, NODE_TABLE);
    prose_add_row(arena, table, "lrr", "Input", "Now", text_format(arena, "1%% more changes %s by", label));
    for (size_t i = 0; i < found.count && i < MOST_SENSITIVITIES; i++) {
        const Cell *input = found.items[i].input;
        double effect = found.items[i].elasticity;
        prose_add_row(
            arena, table, "lrr", slot_label(arena, input->frame->scenario, input->slot),
            view_format(view, input->value),
            text_format(arena, "%s%s%%", effect > 0 ? "+" : "", format_number(arena, effect, (Rounding){.count = 2})));
    }
    view_add_figure(view, table);
}
