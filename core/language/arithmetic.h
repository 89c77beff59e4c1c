// The operations that work on the values of their arguments alone.
#pragma once

#include "core/language/expression.h"

// Applies one of OP_NEGATE to OP_MIX to `count` arguments whose types suit it. The result has the given dimension.
// An impossible operation gives an error whose span points nowhere.
Value arithmetic_apply(Arena *arena, Operation operation, const Value *arguments, size_t count, Dimension dimension);

// Powers, roots, logarithms, rounding, signs and `not`: see arithmetic_of_numbers.
double function_of_numbers(Operation operation, double x, double y);

static inline bool comparison_holds(Operation operation, double x, double y) {
    bool is_equal = x == y || (isfinite(x - y) && nearly_equal(x, y));
    if (operation == OP_EQUAL || operation == OP_NOT_EQUAL)
        return is_equal == (operation == OP_EQUAL);
    if (is_equal)
        return operation == OP_LESS_OR_EQUAL || operation == OP_GREATER_OR_EQUAL;
    return (x < y) == (operation == OP_LESS || operation == OP_LESS_OR_EQUAL);
}

// The number, or 1 or 0, that arithmetic_apply gives for any operation but `mix`. `y` is 1 if there is no second
// argument. Where the result is not finite, only arithmetic_apply can tell why.
static inline double arithmetic_of_numbers(Operation operation, double x, double y) {
    if (operation == OP_MULTIPLY || operation == OP_DIVIDE)
        return operation == OP_MULTIPLY ? x * y : x / y;
    if (operation == OP_ADD || operation == OP_SUBTRACT) {
        y = operation == OP_ADD ? y : -y;
        // A difference within the rounding of its terms is zero, not 1e-17.
        return nearly_equal(x, -y) ? 0 : x + y;
    }
    if (operation == OP_MIN || operation == OP_MAX)
        return (y < x) == (operation == OP_MIN) ? y : x;
    return operation_is_comparison(operation) ? comparison_holds(operation, x, y)
                                              : function_of_numbers(operation, x, y);
}

// A figure that is not published, told apart from others by the address `figure`.
Value value_unpublished(Arena *arena, const void *figure);
