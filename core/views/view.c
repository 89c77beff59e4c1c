// Evaluates items and declared fields for a view, and notes what they used.
#include "core/views/view.h"

#include "core/eval/usage.h"
#include "core/language/typing.h"
#include "core/limits/fields.h"
#include "core/limits/thresholds.h"

void view_fail(View *view, Span span, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!view->problem)
        view->problem = problem_newv(view->arena, span, hint, format, arguments);
    va_end(arguments);
}

void view_decline(View *view, const char *subject) {
    view->is_unknown |= !view->problem;
    view_fail(view, view->span, "", "There is nothing to show here, because %s unknown.", subject);
}

void view_fail_with(View *view, const Diagnostic *problem) {
    if (problem && !view->problem)
        view->problem = value_keep(view->arena, value_of_problem(problem)).as.problem;
}

Value view_pass(View *view, Value value) {
    view_fail_with(view, value.kind == VALUE_ERROR ? value.as.problem : NULL);
    return value;
}

View view_new(Scenario *scenario, const char *kind, Span span, Audience audience) {
    Arena *arena = scenario->sheet->arena;
    Show show = {.kind.text = kind};
    Node node = {NODE_VIEW, .text = kind, .span = span};
    return (View){arena,
                  scenario,
                  scenario_frame(scenario),
                  arena_copy(arena, &show, sizeof show),
                  library_view(scenario->sheet->library, kind),
                  span,
                  arena_copy(arena, &node, sizeof node),
                  audience,
                  .omits_advice = scenario->sheet->omits_advice};
}

static Value evaluate_item(View *view, Frame *frame, const Item *item, bool is_needed) {
    Arena *arena = frame->world->arena;
    if (frame->problem)
        return value_of_problem(frame->problem);
    if (frame->scenario != view->scenario && !expr_suits(item->expr, view->scenario, frame->scenario))
        return value_of_problem(problem_foreign_name(arena, item->expr, frame->scenario));
    Scope scope = {.frame = frame, .is_built_in = item->is_built_in};
    Value value = evaluate(&scope, item->expr);
    if (value.kind == VALUE_MISSING)
        return is_needed ? value_of_problem(usage_explain_missing(&scope, item->expr)) : value;
    usage_note(&scope, item->expr->operation != OP_NAME, view->audience);
    value.marks = scope.marks;
    if (!item->unit.exact || !value_is_known(value))
        return value;
    const Diagnostic *problem = item_check_unit(arena, item, value_type(value));
    value.quantity.unit = item->unit;
    value.quantity.dimension = item->dimension;
    return problem ? value_of_problem(problem) : value;
}

Value view_try(View *view, Frame *frame, const Item *item) {
    Value value = evaluate_item(view, frame, item, false);
    return frame->world->is_passing ? value_keep(view->arena, value) : value;
}

// A mistake in a declared item stands at the `show` line, since the author did not write the item.
Value view_need(View *view, Frame *frame, const Item *item) {
    Expr expr = *item->expr;
    Item placed = *item;
    placed.expr = &expr;
    expr.span = item->is_built_in ? view->span : expr.span;
    Value value = value_keep(view->arena, evaluate_item(view, frame, &placed, true));
    return view_pass(view, value_at(view->arena, value, expr.span));
}

const char *view_label(View *view, const Item *item) {
    return item_label(view->arena, view->scenario, item);
}

Fields view_fields(View *view, Frame *frame, const char *key) {
    return fields_with(&(Scope){.frame = frame}, view->declaration, key);
}

const Item *view_item(View *view, Frame *frame, const char *key) {
    Fields fields = view_fields(view, frame, key);
    return fields.count ? arena_copy(view->arena, &fields.items->item, sizeof(Item)) : NULL;
}

Strings view_texts(View *view, Frame *frame, const char *key) {
    Scope scope = {.frame = frame, .is_built_in = true};
    Strings texts = field_texts(&scope, view->declaration, key);
    usage_note(&scope, true, view->audience);
    return texts;
}

const char *view_text(View *view, Frame *frame, const char *key) {
    Scope scope = {.frame = frame, .is_built_in = true};
    const char *text = field_text(&scope, view->declaration, key);
    usage_note(&scope, true, view->audience);
    return text && frame->world->is_passing ? text_format(view->arena, "%s", text) : text;
}

void view_require(View *view, Frame *frame, const char *key) {
    Fields fields = view_fields(view, frame, key);
    FOR_EACH (const Field, field, fields)
        view_need(view, frame, &field->item);
}

Items view_declared_items(View *view) {
    Items items = {0};
    FOR_EACH (const Field, field, view->declaration->fields)
        PUSH(view->arena, items, field->item);
    return items;
}

typedef struct Assessed {
    Scope scope; // of all that it read
    Assessment assessment;
} Assessed;

// A block as the page has it is judged once, for all its views and its brief.
static Assessed assess_once(Frame *frame) {
    Scenario *scenario = frame->scenario;
    bool is_as_written = frame == scenario->frame;
    if (is_as_written && scenario->assessed)
        return *scenario->assessed;
    Assessed fresh = {{.frame = frame, .is_built_in = true}};
    fresh.assessment = limits_assess(&fresh.scope);
    if (is_as_written)
        scenario->assessed = arena_copy(scenario->sheet->arena, &fresh, sizeof fresh);
    return fresh;
}

Assessment view_assess(View *view, Frame *frame) {
    Assessed assessed = assess_once(frame);
    view_fail_with(view, frame->problem ? frame->problem : assessed.assessment.problem);
    usage_note(&assessed.scope, true, view->audience);
    return assessed.assessment;
}

LimitWords view_limit_words(View *view, Frame *frame, const Judgement *judgement) {
    Scope scope = {.frame = frame, .is_built_in = true};
    LimitWords words = limit_words(&scope, judgement);
    usage_note(&scope, true, view->audience);
    return words;
}

const char *view_format(const View *view, Value value) {
    return value_format(view->arena, value, (Rounding){0});
}

const char *view_mark_unloaded(const View *view, const char *text, Value value) {
    return value_is_unloaded(value) ? text_format(view->arena, "%s (does not fit)", text) : text;
}

static Value find_bound(View *view, Frame *frame, const Item *item, Operation operation) {
    Item bound = *item;
    bound.expr = &(Expr){operation, .arguments = {&(Expr *){item->expr}, 1}, .span = item->expr->span};
    return view_try(view, frame, &bound);
}

Spread view_spread(View *view, Frame *frame, const Item *item, Value value) {
    if (value.kind != VALUE_NUMBER || !(value.marks & MARK_RANGED))
        return (Spread){0};
    Spread spread = {find_bound(view, frame, item, OP_LOW), find_bound(view, frame, item, OP_HIGH)};
    spread.is_exact = !((spread.low.marks | spread.high.marks) & MARK_INEXACT);
    spread.is_given = spread.low.kind <= VALUE_NONE && spread.high.kind <= VALUE_NONE &&
                      value_as_double(spread.low) != value_as_double(spread.high);
    return spread;
}

static const char *format_end(Arena *arena, Value end, Quantity shown, Rounding rounding) {
    Quantity amount = {end.quantity.number, shown.dimension, quantity_unit(shown)};
    if (end.kind != VALUE_NUMBER)
        return value_format(arena, end, rounding);
    return (measure_is_suffix(amount.unit.top) ? format_quantity : format_in_unit)(arena, amount, rounding);
}

const char *view_with_spread(const View *view, const char *text, Quantity shown, Spread spread, Rounding rounding) {
    Arena *arena = view->arena;
    return spread.is_given ? text_format(arena, "%s (%s%s to %s)", text, spread.is_exact ? "" : "about ",
                                         format_end(arena, spread.low, shown, rounding),
                                         format_end(arena, spread.high, shown, rounding))
                           : text;
}

const char *view_print(View *view, Frame *frame, const Item *item, Value value) {
    const char *text = value_format(view->arena, value, rounding_near_limits(frame, item, value));
    if (value.kind == VALUE_NUMBER && value.marks & MARK_INEXACT)
        text = text_format(view->arena, "about %s", text);
    text = view_with_spread(view, text, value.quantity, view_spread(view, frame, item, value), item->rounding);
    return view_mark_unloaded(view, text, value);
}

void view_add_figure(View *view, Node *content) {
    const Show *show = view->show;
    bool is_table = content->kind == NODE_TABLE;
    if (is_table && !show->caption && !show->id && !show->title) {
        node_append(view->node, content);
        return;
    }
    Node *figure = node_add(view->arena, view->node, NODE_FIGURE);
    figure->span = view->span;
    figure->id = show->id;
    figure->as.figure.is_table = is_table;
    node_append(figure, content);
    // A chart draws its own title.
    const char *title = is_table ? show->title : NULL;
    if (!title && !show->caption)
        return;
    Node *caption = node_add(view->arena, figure, NODE_CAPTION);
    if (title)
        node_add_text(view->arena, caption, NODE_STRONG, title);
    if (show->caption)
        node_add_text(view->arena, caption, NODE_TEXT,
                      text_format(view->arena, "%s%s", title ? " " : "", show->caption));
}
