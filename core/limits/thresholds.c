// Finds the limits that name an expression.
#include "core/limits/thresholds.h"

#include "core/limits/judge.h"

static bool is_same(const Expr *a, const Expr *b) {
    if (!b || a->operation != b->operation || a->arguments.count != b->arguments.count)
        return false;
    for (size_t i = 0; i < a->arguments.count; i++)
        if (!is_same(expr_argument(a, i), expr_argument(b, i)))
            return false;
    const Reference *x = &a->as.reference, *y = &b->as.reference;
    if (a->operation == OP_NAME)
        return x->slot == y->slot && x->scenario == y->scenario && x->job == y->job;
    return a->operation != OP_LITERAL || value_as_double(a->as.literal) == value_as_double(b->as.literal);
}

static bool is_field(const Declaration *limit, const char *key, const Expr *expr) {
    FOR_EACH (const Field, field, limit->fields)
        if (*field->key == *key && text_equal(field->key, key) && is_same(expr, field->item.expr))
            return true;
    return false;
}

static void add(Frame *frame, Thresholds *thresholds, Threshold threshold) {
    FOR_EACH (const Threshold, earlier, *thresholds)
        if (is_same(earlier->item.expr, threshold.item.expr))
            return;
    if (evaluate(&(Scope){.frame = frame, .is_built_in = true}, threshold.item.expr).kind == VALUE_NUMBER)
        PUSH(frame->world->arena, *thresholds, threshold);
}

// With `both_ways`, a limit's right side and its device figure are judged against its left side too.
static Thresholds find(Frame *frame, const Expr *expr, bool both_ways) {
    Thresholds thresholds = {0};
    FOR_EACH (const Declaration *const, each, *scenario_limits(frame->scenario)) {
        const Declaration *limit = *each;
        Item left = {expr_argument(limit->need, 0), .is_built_in = !limit->is_authors};
        Item right = {expr_argument(limit->need, 1), .label = limit->is_authors ? limit->name : NULL,
                      .is_built_in = !limit->is_authors};
        if (!sheet_charge(frame->scenario->sheet, 1))
            break;
        if (is_same(expr, left.expr) || is_field(limit, "like", expr)) {
            add(frame, &thresholds, (Threshold){right, limit_is_upper(limit)});
        } else if (both_ways && (is_same(expr, right.expr) || is_field(limit, "told_in", expr))) {
            add(frame, &thresholds, (Threshold){left, !limit_is_upper(limit)});
        } else if (is_same(expr, limit->gap)) {
            Value one = value_number(1, (Dimension){0}, unit_named("×"));
            Item item = {expr_literal(frame->scenario->sheet->arena, expr->span, one), .label = "Just enough",
                         .is_built_in = true};
            add(frame, &thresholds, (Threshold){item, true});
        }
    }
    return thresholds;
}

Thresholds thresholds_of(Frame *frame, const Expr *expr) {
    return find(frame, expr, false);
}

Rounding rounding_near_limits(Frame *frame, const Item *item, Value value) {
    if (item->rounding.count || item->rounding.in_decimals || value.kind != VALUE_NUMBER)
        return item->rounding;
    Expr bare = *item->expr;
    if (bare.operation == OP_NAME) {
        frame = frame_of_reference(frame, &bare.as.reference);
        bare.as.reference.scenario = bare.as.reference.job = NULL;
    }
    Rounding rounding = {0};
    Thresholds thresholds = find(frame, &bare, true);
    FOR_EACH (const Threshold, threshold, thresholds) {
        Value other = value_like(evaluate(&(Scope){.frame = frame, .is_built_in = true}, threshold->item.expr), value);
        Rounding apart = rounding_to_tell_apart(frame->world->arena, value.quantity, other.quantity);
        rounding = apart.count > USUAL_DIGITS && apart.count > rounding.count ? apart : rounding;
    }
    return rounding;
}
