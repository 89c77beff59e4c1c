// The operators and functions of the scenario language.
#include "core/language/expression.h"

static const OperationInfo operations[OPERATION_COUNT] = {
    [OP_LITERAL] = {.level = LEVEL_ATOM},
    [OP_NAME] = {.level = LEVEL_ATOM},
    [OP_NEGATE] = {.spelling = "-", .level = LEVEL_NEGATE},
    [OP_ADD] = {.spelling = "+", .level = LEVEL_SUM},
    [OP_SUBTRACT] = {.spelling = "−", .level = LEVEL_SUM},
    [OP_MULTIPLY] = {.spelling = "×", .level = LEVEL_PRODUCT},
    [OP_DIVIDE] = {.spelling = "÷", .level = LEVEL_PRODUCT},
    [OP_POWER] = {.spelling = "^", .level = LEVEL_POWER},
    [OP_EQUAL] = {.spelling = "==", .level = LEVEL_COMPARE},
    [OP_NOT_EQUAL] = {.spelling = "≠", .level = LEVEL_COMPARE},
    [OP_LESS] = {.spelling = "<", .level = LEVEL_COMPARE},
    [OP_LESS_OR_EQUAL] = {.spelling = "≤", .level = LEVEL_COMPARE},
    [OP_GREATER] = {.spelling = ">", .level = LEVEL_COMPARE},
    [OP_GREATER_OR_EQUAL] = {.spelling = "≥", .level = LEVEL_COMPARE},
    [OP_NOT] = {.spelling = "not", .level = LEVEL_NOT},
    [OP_AND] = {.spelling = "and", .level = LEVEL_AND},
    [OP_OR] = {.spelling = "or", .level = LEVEL_OR},
    [OP_IF] = {.spelling = "if", .level = LEVEL_IF},
    [OP_MIN] = {"min", LEVEL_ATOM, 2, 0, "min(context, 4096)"},
    [OP_MAX] = {"max", LEVEL_ATOM, 2, 0, "max(context, 4096)"},
    [OP_ABS] = {"abs", LEVEL_ATOM, 1, 1, "abs(memory - weights)"},
    [OP_ROUND] = {"round", LEVEL_ATOM, 1, 2, "round(weights, 1 GB)"},
    [OP_FLOOR] = {"floor", LEVEL_ATOM, 1, 2, "floor(weights, 1 GB)"},
    [OP_CEIL] = {"ceil", LEVEL_ATOM, 1, 2, "ceil(weights, 1 GB)"},
    [OP_SQRT] = {"sqrt", LEVEL_ATOM, 1, 1, "sqrt(batch)"},
    [OP_EXP] = {"exp", LEVEL_ATOM, 1, 1, "exp(-batch)"},
    [OP_LN] = {"ln", LEVEL_ATOM, 1, 1, "ln(batch)"},
    [OP_LOG2] = {"log2", LEVEL_ATOM, 1, 1, "log2(context)"},
    [OP_MIX] = {"mix", LEVEL_ATOM, 2, 0, "mix(2 bit, 30%, 4 bit, 70%)"},
    [OP_KNOWN] = {"known", LEVEL_ATOM, 1, 1, "known(fits)"},
    [OP_DEFINED] = {"defined", LEVEL_ATOM, 1, 1, "defined(kv_cache)"},
    [OP_GIVEN] = {"given", LEVEL_ATOM, 1, 1, "given(target)"},
    [OP_EITHER] = {"either", LEVEL_ATOM, 2, 2, "either(devices, 1)"},
    [OP_LOOKUP] = {"lookup", LEVEL_ATOM, 2, 3, "lookup(\"Q8_0\", weight_bits)"},
    [OP_AT] = {"at", LEVEL_ATOM, 3, 0, "at(decode_speed, context = 32Ki)"},
    [OP_SOLVE] = {"solve", LEVEL_ATOM, 2, 2, "solve(bandwidth, bandwidth_gap == 1)"},
    [OP_LARGEST] = {"largest", LEVEL_ATOM, 2, 2, "largest(batch, fits)"},
    [OP_SMALLEST] = {"smallest", LEVEL_ATOM, 2, 2, "smallest(devices, fits)"},
    [OP_MOST_SENSITIVE] = {"most_sensitive", LEVEL_ATOM, 1, 1, "most_sensitive(decode_speed)"},
    [OP_HOST] = {"host", LEVEL_ATOM, 1, 1, "host(bandwidth)"},
    [OP_TOTAL] = {"total", LEVEL_ATOM, 1, 2, "total(weights)"},
    [OP_HIGHEST] = {"highest", LEVEL_ATOM, 1, 1, "highest(weights)"},
    [OP_SHARE] = {"share", LEVEL_ATOM, 4, 5, "share(target, bus_time, engine_time, engine)"},
    [OP_LOW] = {"low", LEVEL_ATOM, 1, 1, "low(decode_ceiling)"},
    [OP_HIGH] = {"high", LEVEL_ATOM, 1, 1, "high(decode_ceiling)"},
    [OP_SUM] = {"sum", LEVEL_ATOM, 1, 1, "sum(weights over model in llama-3.2-3b, qwen3-8b)"},
    [OP_MEAN] = {"mean", LEVEL_ATOM, 1, 1, "mean(observed over row in runs)"},
    [OP_MEDIAN] = {"median", LEVEL_ATOM, 1, 1, "median(observed over row in runs)"},
    [OP_PERCENTILE] = {"percentile", LEVEL_ATOM, 2, 2, "percentile(90%, observed over row in runs)"},
    [OP_LEAST] = {"min", LEVEL_ATOM, 1, 1, "min(memory over device in all where fits)"},
    [OP_GREATEST] = {"max", LEVEL_ATOM, 1, 1, "max(decode_speed over device in all where fits)"},
    [OP_ARGMIN] = {"argmin", LEVEL_ATOM, 1, 1, "argmin(memory over device in all where fits)"},
    [OP_ARGMAX] = {"argmax", LEVEL_ATOM, 1, 1, "argmax(decode_speed over device in all where fits)"},
    [OP_COUNT] = {"count", LEVEL_ATOM, 1, 1, "count(over device in all where fits)"},
    [OP_LIKE] = {"like", LEVEL_ATOM, 2, 2, "like(amount, amount_with_the_unit)"},
    [OP_STATED] = {"stated", LEVEL_ATOM, 1, 1, "stated(name)"},
    [OP_BEFORE] = {"before", LEVEL_ATOM, 1, 1, "before(amount)"},
    [OP_AS_MEASURED] = {"as_measured", LEVEL_ATOM, 3, 4, "as_measured(amount, table, keeps_model, of_server)"},
    [OP_JOIN] = {"text", LEVEL_ATOM},
    [OP_OTHER_CHOICES] = {"other_choices", LEVEL_ATOM, 1, 1, "other_choices(name)"},
    [OP_JOB_COUNT] = {"job_count", LEVEL_ATOM, 0, 0, "job_count()"},
    [OP_IN_JOB] = {.level = LEVEL_ATOM},
    [OP_HOLDS] = {"limits_hold", LEVEL_ATOM, 0, 0, "limits_hold()"},
    [OP_BINDING] = {"binding_limit", LEVEL_ATOM, 0, 0, "binding_limit()"},
    [OP_CALL] = {.level = LEVEL_ATOM},
};

const OperationInfo *operation_info(Operation operation) {
    return &operations[operation];
}

Operation function_find(const char *name, bool is_built_in) {
    for (Operation operation = 0; operation < (is_built_in ? OPERATION_COUNT : OP_LIKE); operation++)
        if (operations[operation].example && text_equal(operations[operation].spelling, name))
            return operation;
    return OP_LITERAL;
}

void function_offer_names(Nearest *nearest) {
    for (Operation operation = 0; operation < OP_LIKE; operation++)
        if (operations[operation].example)
            nearest_offer(nearest, operations[operation].spelling);
}

bool expr_reads_names(const Expr *expr) {
    for (size_t i = 0; i < expr->arguments.count; i++)
        if (expr_reads_names(expr_argument(expr, i)))
            return true;
    return expr->operation == OP_NAME || expr->operation == OP_CALL || operation_is_aggregate(expr->operation);
}

bool expr_has_bare_name(const Expr *expr) {
    for (size_t i = 0; i < expr->arguments.count; i++)
        if (expr_has_bare_name(expr_argument(expr, i)))
            return true;
    return (expr->operation == OP_NAME && !expr->as.reference.scenario) || operation_is_aggregate(expr->operation);
}

Expr *expr_operation(Arena *arena, Operation operation, Expr *first, Expr *second) {
    Expr *expr = NEW(arena, Expr);
    *expr = (Expr){.operation = operation, .span = first->span};
    PUSH(arena, expr->arguments, first);
    if (second)
        PUSH(arena, expr->arguments, second);
    return expr;
}

Expr *expr_literal(Arena *arena, Span span, Value value) {
    Expr *expr = NEW(arena, Expr);
    *expr = (Expr){.operation = OP_LITERAL, .span = span, .as.literal = value, .type = value_type(value)};
    return expr;
}

const char *expr_source(Arena *arena, const Expr *expr) {
    return expr->span.source ? span_snippet(arena, expr->span).text : "";
}

const char *expr_one_line(Arena *arena, const Expr *expr) {
    Buffer out = {.arena = arena};
    for (const char *at = expr_source(arena, expr); *at; at++) {
        buffer_add_char(&out, (char)(*at == '\n' ? ' ' : *at));
        at += *at == '\n' ? strspn(at + 1, " ") : 0;
    }
    return buffer_text(&out);
}
