// Takes each break-even point from its formula, or else searches for it.
#include "core/limits/break_even.h"

#include "core/eval/search.h"
#include "core/limits/fields.h"
#include "core/limits/wording.h"

enum { COSTLY_STEPS = 3000000 };

static Value edge_of(Scope *scope, const Declaration *limit, const Field *input, bool must_rise, bool skips_costly) {
    if (input->value)
        return evaluate_part(scope, input->value, true);
    Scope trial = {.frame = scope->frame, .is_built_in = true};
    if (evaluate(&trial, limit->need).kind != VALUE_BOOLEAN ||
        !slot_set_has(&trial.consulted, input->item.expr->as.reference.slot))
        return value_no_answer();
    Expr *search =
        expr_operation(scope_arena(scope), must_rise ? OP_SMALLEST : OP_LARGEST, input->item.expr, limit->need);
    Scope part = {.frame = scope->frame, .is_built_in = true};
    Value edge = search_until(&part, search, skips_costly ? scope_sheet(scope)->steps + COSTLY_STEPS : 0);
    scope_adopt(scope, &part);
    return edge.kind == VALUE_NUMBER ? edge : value_no_answer();
}

static void add(Scope *scope, BreakEvens *points, const Declaration *limit, const Field *input, Value now,
                bool skips_costly) {
    Arena *arena = scope_arena(scope);
    bool must_rise = text_equal(input->key, "more");
    now.quantity.unit.exact = false;
    Value edge = value_like(edge_of(scope, limit, input, must_rise, skips_costly), now);
    if (!(value_as_double(edge) > 0) && !value_is_no_limit(edge))
        return;
    const char *amount = value_format(arena, edge, (Rounding){0}), *aim = field_text(scope, limit, "aim");
    const char *bound = bound_in_words(!must_rise, limit->is_authors && limit_is_strict(limit));
    if (edge.kind == VALUE_NUMBER)
        amount = text_format(
            arena, "%s %s", bound,
            format_quantity(arena, quantity_round_towards(edge.quantity, must_rise ? 1 : -1), (Rounding){0}));
    PUSH(arena, *points,
         (BreakEven){item_label(arena, scope->frame->scenario, &input->item),
                     aim ? aim : text_format(arena, "for “%s”", limit->name), now, amount, must_rise});
}

BreakEvens break_evens_of(Scope *scope, const Judgement *judgement, BreakEvenOptions options) {
    const Declaration *limit = judgement->limit;
    const Declaration *inputs = limit->is_authors ? library_view(scope_sheet(scope)->library, "break_even") : limit;
    Fields lists[] = {fields_with(scope, inputs, "more"), fields_with(scope, inputs, "less")};
    BreakEvens points = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const Field, input, lists[i]) {
            Value now = evaluate_aside(scope, input->item.expr);
            bool may_fall = now.kind == VALUE_NUMBER && (!options.wants_one || limit->is_authors);
            if (now.kind == VALUE_UNKNOWN || ((i == 0 || may_fall) && !(options.wants_one && points.count)))
                add(scope, &points, limit, input, now, options.skips_costly);
        }
    if (options.wants_one && points.count > 1)
        points = (BreakEvens){points.items + 1, 1};
    return points;
}
