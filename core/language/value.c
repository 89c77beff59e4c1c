// Making, copying and describing values and types.
#include "core/language/value.h"

#include <math.h>

enum { MOST_NAMES_IN_A_CYCLE = 12 };

Value value_like(Value value, Value like) {
    if (like.kind == VALUE_NUMBER && dimension_equal(value.quantity.dimension, like.quantity.dimension))
        value.quantity.unit = like.quantity.unit;
    return value;
}

Value value_no_answer(void) {
    return (Value){.kind = VALUE_NONE, .as.text = "no answer"};
}

Value value_no_limit(void) {
    return (Value){.kind = VALUE_NONE, .quantity.number = HUGE_VAL, .as.text = "no limit"};
}

bool value_is_no_limit(Value value) {
    return value.kind == VALUE_NONE && value.quantity.number == HUGE_VAL;
}

const Diagnostic *problem_newv(Arena *arena, Span span, const char *hint, const char *format, va_list arguments) {
    Buffer message = {.arena = arena};
    buffer_addv(&message, format, arguments);
    Diagnostic problem = {SEVERITY_ERROR, span, buffer_text(&message), hint};
    return arena_copy(arena, &problem, sizeof problem);
}

const Diagnostic *problem_new(Arena *arena, Span span, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const Diagnostic *problem = problem_newv(arena, span, hint, format, arguments);
    va_end(arguments);
    return problem;
}

const Diagnostic *problem_cycle(Arena *arena, Span span, const Strings *names) {
    Buffer path = {.arena = arena};
    for (size_t i = 0; i < names->count && i <= MOST_NAMES_IN_A_CYCLE; i++)
        buffer_addf(&path, "%s → ", i < MOST_NAMES_IN_A_CYCLE ? names->items[i] : "…");
    return problem_new(arena, span, "give one of these a value that does not depend on the others",
                       "`%s` depends on itself, in a cycle: %s%s", names->items[0], buffer_text(&path),
                       names->items[0]);
}

const Diagnostic *problem_too_deep(Arena *arena, Span span) {
    return problem_new(arena, span, "shorten the chain of names that depend on one another",
                       "this calculation is nested deeper than the limit of %d operations", EVALUATOR_DEPTH_LIMIT);
}

Value value_at(Arena *arena, Value value, Span span) {
    if (value.kind != VALUE_ERROR || value.as.problem->span.source)
        return value;
    Diagnostic *placed = arena_copy(arena, value.as.problem, sizeof *placed);
    placed->span = span;
    return value_of_problem(placed);
}

Value value_keep(Arena *arena, Value value) {
    if (value.kind == VALUE_UNKNOWN && value.as.monomial)
        value.as.monomial = arena_copy(arena, value.as.monomial, sizeof(Monomial));
    if (value.kind == VALUE_TEXT)
        value.as.text = text_copy(arena, value.as.text, strlen(value.as.text));
    if (value.kind == VALUE_ERROR) {
        const Diagnostic *problem = value.as.problem;
        value.as.problem =
            problem_new(arena, problem->span, text_format(arena, "%s", problem->hint), "%s", problem->message);
    }
    return value;
}

const char *value_format(Arena *arena, Value value, Rounding rounding) {
    switch (value.kind) {
    case VALUE_NUMBER:
        return format_quantity(arena, value.quantity, rounding);
    case VALUE_BOOLEAN:
        return value_is_true(value) ? "true" : "false";
    case VALUE_TEXT:
    case VALUE_NONE:
        return value.as.text;
    case VALUE_UNKNOWN:
        return "unknown";
    case VALUE_MISSING:
        return "not set";
    case VALUE_ERROR:
        break;
    }
    return value.as.problem->message;
}

const char *value_literal(Arena *arena, Value value) {
    if (value.kind == VALUE_NUMBER)
        return format_literal(arena, value.quantity);
    if (value.kind != VALUE_TEXT)
        return value_format(arena, value, (Rounding){0});
    Buffer out = {.arena = arena};
    buffer_add_char(&out, '"');
    for (const char *next = value.as.text; *next; next++) {
        if (*next == '"' || *next == '\\')
            buffer_add_char(&out, '\\');
        buffer_add_char(&out, *next);
    }
    buffer_add_char(&out, '"');
    return buffer_text(&out);
}

Type value_type(Value value) {
    Dimension dimension = value.quantity.dimension;
    if (value.kind == VALUE_NUMBER)
        return (Type){TYPE_NUMBER, value.quantity.number == 0 && dimension_is_plain(dimension), dimension};
    return (Type){.kind = value.kind == VALUE_BOOLEAN ? TYPE_BOOLEAN : value.kind == VALUE_TEXT ? TYPE_TEXT : TYPE_ANY};
}

const char *type_describe(Arena *arena, Type type) {
    if (type.kind == TYPE_NUMBER)
        return dimension_describe(arena, type.dimension);
    return type.kind == TYPE_BOOLEAN ? "true or false" : type.kind == TYPE_TEXT ? "text" : "unknown";
}

bool type_unify(Type a, Type b, Type *both) {
    *both = a.kind == TYPE_ANY || (a.is_zero && b.kind == TYPE_NUMBER) ? b : a;
    if (a.kind == TYPE_ANY || b.kind == TYPE_ANY) {
        if (both->is_zero)
            *both = (Type){0};
        return true;
    }
    return a.kind == b.kind && (a.is_zero || b.is_zero || dimension_equal(a.dimension, b.dimension));
}
