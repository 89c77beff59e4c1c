// Words a limit's figures and outcome. What is to spare is always a share of what is available; a shortfall is a
// factor.
#include "core/limits/wording.h"

#include "core/limits/fields.h"
#include "core/limits/thresholds.h"

static const char *amount_in_words(Arena *arena, Value value, Rounding rounding) {
    return value.kind == VALUE_MISSING ? "not given" : value_format(arena, value, rounding);
}

static const char *spare_in_words(Arena *arena, double gap) {
    if (nearly_equal(gap, 1) || gap == 0)
        return gap == 0 ? "all of it" : "nothing";
    Quantity spare = {1 - gap, .unit = unit_named("%")}, all = {1, .unit = spare.unit};
    return format_quantity(arena, spare,
                           gap < 0.01 ? rounding_to_tell_apart(arena, spare, all) : (Rounding){.count = 2});
}

static const char *outcome_of(Arena *arena, const Judgement *judgement, const LimitWords *words) {
    double gap = value_as_double(judgement->gap);
    bool is_short = gap > 1 && !nearly_equal(gap, 1);
    if (judgement->doubt == DOUBT_WITHIN_ERROR)
        return is_short ? text_format(arena, "may fall short, by %s as estimated", words->gap) : "is too close to call";
    if (judgement->doubt == DOUBT_IN_RANGE)
        return is_short ? "holds only in a part of the range" : "holds, but not over the whole range";
    if (judgement->doubt == DOUBT_UNLOADED)
        return "would hold only if the model loaded";
    if (judgement->doubt == DOUBT_TIGHT)
        return text_format(arena, "is tight, with %s to spare", spare_in_words(arena, gap));
    // A line that sets whether the limit is met may say otherwise than the gap.
    if (isnan(gap) || judgement->tone == TONE_OPEN || is_short != (judgement->tone == TONE_FALLS_SHORT))
        return judgement->tone == TONE_FALLS_SHORT ? "falls short"
               : judgement->doubt                  ? "is open"
                                                   : tone_word(TONE_HOLDS);
    return is_short ? text_format(arena, "falls short by %s%s", words->is_lower_bound ? "at least " : "", words->gap)
                    : text_format(arena, "holds with %s to spare", spare_in_words(arena, gap));
}

// A device's figure keeps the unit that it was written in, and the need follows it: 6 GiB of 16 GiB.
LimitWords limit_words(Scope *scope, const Judgement *judgement) {
    Arena *arena = scope_arena(scope);
    const Declaration *limit = judgement->limit;
    Fields figures = fields_with(scope, limit, "told_in");
    Value sample = figures.count           ? evaluate_aside(scope, figures.items->item.expr)
                   : limit_is_upper(limit) ? judgement->available
                                           : judgement->needed;
    sample.quantity.unit.exact = false;
    LimitWords words = {field_text(scope, limit, "label"), value_like(judgement->needed, sample),
                        value_like(judgement->available, sample)};
    words.label = words.label ? words.label : limit->name;
    Rounding rounding = {0};
    if (words.needed_value.kind == VALUE_NUMBER && words.available_value.kind == VALUE_NUMBER)
        rounding = rounding_to_tell_apart(arena, words.needed_value.quantity, words.available_value.quantity);
    words.needed = amount_in_words(arena, words.needed_value, rounding);
    words.available = amount_in_words(arena, words.available_value, rounding);
    words.gap = judgement->gap.kind == VALUE_NUMBER ? value_format(arena, judgement->gap, (Rounding){0}) : "unknown";
    words.is_lower_bound = judgement->needed.kind == VALUE_NUMBER && fields_with(scope, limit, "partial").count;
    words.outcome = field_text(scope, limit, "outcome");
    words.outcome = words.outcome ? words.outcome : outcome_of(arena, judgement, &words);
    return words;
}

const char *limit_outcome_alone(const LimitWords *words) {
    return words->outcome + (text_starts_with(words->outcome, "is ") ? strlen("is ") : 0);
}

const char *limit_need_in_words(Arena *arena, const LimitWords *words) {
    return words->is_lower_bound ? text_format(arena, "at least %s", words->needed) : words->needed;
}

const char *limit_sentence(Arena *arena, const LimitWords *words) {
    return text_format(arena, "%s %s: %s needed, %s available.", words->label, words->outcome,
                       limit_need_in_words(arena, words), words->available);
}

const char *bound_in_words(bool is_upper, bool is_strict) {
    if (is_strict)
        return is_upper ? "under" : "over";
    return is_upper ? "at most" : "at least";
}

const char *limit_subject_in_words(Scope *scope, const Declaration *limit) {
    return value_format(scope_arena(scope), evaluate_like(scope, limit->need), (Rounding){0});
}

// A figure is quoted as its author wrote it.
static Rounding rounding_in_text(Frame *frame, Expr *part, Value value) {
    const Cell *cell = part->operation == OP_NAME ? frame_cell(frame, part->as.reference.slot) : NULL;
    return cell && cell_is_figure(cell) ? AS_WRITTEN : rounding_near_limits(frame, &(Item){.expr = part}, value);
}

Value evaluate_join(Scope *scope, const Expr *expr) {
    Buffer text = {.arena = scope_arena(scope)};
    FOR_EACH (Expr *const, part, expr->arguments) {
        Value value = evaluate(scope, *part);
        if (value.kind >= VALUE_UNKNOWN)
            return value.kind == VALUE_UNKNOWN ? (Value){.kind = VALUE_UNKNOWN} : value;
        Rounding rounding = value.kind == VALUE_NUMBER ? rounding_in_text(scope->frame, *part, value) : (Rounding){0};
        buffer_add(&text, value_format(text.arena, value, rounding));
    }
    return value_text(buffer_text(&text));
}

Value evaluate_like(Scope *scope, const Expr *expr) {
    Value sample = evaluate_aside(scope, expr_argument(expr, 1));
    sample.quantity.unit.exact = false;
    return value_like(evaluate(scope, expr_argument(expr, 0)), sample);
}

Value evaluate_other_choices(Scope *scope, const Expr *expr) {
    size_t slot = expr_argument(expr, 0)->as.reference.slot;
    const Setting *setting = frame_setting(scope->frame, slot);
    slot_set_add(&scope->consulted, slot);
    if (!setting || !setting->loaded || !setting->statement->choices.count)
        return (Value){.kind = VALUE_MISSING};
    Arena *arena = scope_arena(scope);
    Strings texts = {0};
    FOR_EACH (Expr *const, choice, setting->statement->choices)
        PUSH(arena, texts, value_format(arena, evaluate_aside(scope, *choice), AS_WRITTEN));
    return value_text(text_join(arena, &texts, "or"));
}
