// `show best_models` and `show least_devices`: the first stops of a declared axis at which every limit holds.
#include "core/limits/trial.h"
#include "core/views/action.h"
#include "core/views/prose.h"
#include "core/views/text/text.h"

typedef struct {
    View *view;
    Fields columns;
    Node *table;
    const char *lead; // NULL until the first is found
    size_t count;
    Map groups; // of the presets that were found
} Ranking;

static void add_header(Ranking *ranking) {
    View *view = ranking->view;
    Node *row = node_add(view->arena, ranking->table, NODE_ROW);
    FOR_EACH (const Field, column, ranking->columns)
        node_add_cell(view->arena, row, column->item.expr->type.kind == TYPE_TEXT ? ALIGN_LEFT : ALIGN_RIGHT,
                      view_label(view, &column->item));
}

static void add_row(Ranking *ranking, Frame *frame) {
    View *view = ranking->view;
    Node *row = node_add(view->arena, ranking->table, NODE_ROW);
    FOR_EACH (const Field, column, ranking->columns) {
        Value value = view_try(view, frame, &column->item);
        node_add_cell(view->arena, row, column->item.expr->type.kind == TYPE_TEXT ? ALIGN_LEFT : ALIGN_RIGHT,
                      value.kind < VALUE_MISSING ? view_print(view, frame, &column->item, value) : "unknown");
    }
    Strings settings = {0};
    trial_add_settings(&settings, view->frame, frame);
    if (settings.count)
        action_apply_settings(view->scenario, row->first, &settings);
    if (!ranking->count++)
        ranking->lead = view_text(view, frame, "lead");
}

static bool try_stop(Ranking *ranking, Frame *from, const Stops *stops, size_t index) {
    View *view = ranking->view;
    Frame *frame = trial_enter(from, stops, index, view->declaration, false);
    bool holds = trial_holds(view->frame, frame);
    if (holds)
        add_row(ranking, frame);
    trial_leave(from, frame);
    return holds;
}

// The field `most` gives the number of rows. Without it, each group of presets has one.
static void search(Ranking *ranking) {
    View *view = ranking->view;
    Sheet *sheet = view->scenario->sheet;
    const Item *most = view_item(view, view->frame, "most");
    double room = most ? value_as_double(view_try(view, view->frame, most)) : HUGE_VAL;
    World *scratch = probe_open(sheet, view->frame->world, false);
    Scope scope = {.frame = probe_frame(scratch, view->frame), .is_built_in = true};
    Stops stops = trial_stops(&scope, view->declaration, 0);
    for (size_t i = 0; i < stops.count && (double)ranking->count < room && !sheet->exhausted; i++) {
        const char *group = most ? NULL : stops_at(&stops, i).preset->preset->group;
        if (!(group && map_get(&ranking->groups, group)) && try_stop(ranking, scope.frame, &stops, i) && group)
            map_put(view->arena, &ranking->groups, group, group);
    }
    probe_close(sheet, scratch);
}

void show_ranking(View *view) {
    Arena *arena = view->arena;
    view_require(view, view->frame, "requires");
    if (view->problem)
        return;
    Ranking ranking = {view, view_fields(view, view->frame, "column"), node_new(arena, NODE_TABLE)};
    add_header(&ranking);
    const char *obstacle = view_text(view, view->frame, "obstacle");
    if (!obstacle && !view->omits_advice)
        search(&ranking);
    const char *lead = obstacle ? obstacle : ranking.count ? ranking.lead : view_text(view, view->frame, "none");
    prose_add(arena, node_add(arena, node_add(arena, view->node, NODE_PARAGRAPH), NODE_STRONG), lead);
    if (!ranking.count)
        return;
    view_add_figure(view, ranking.table);
    prose_add(arena, node_add(arena, view->node, NODE_PARAGRAPH), view_text(view, view->frame, "note"));
}
