// Arithmetic on amounts, and on unknown amounts as far as they are multiples of the same unpublished figures.
#include "core/language/arithmetic.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/portable_math.h"

enum { HIGHEST_POWER_OF_AN_UNKNOWN = 64 };

static const Value OPAQUE = {.kind = VALUE_UNKNOWN};

Value value_unpublished(Arena *arena, const void *figure) {
    Monomial *monomial = NEW(arena, Monomial);
    *monomial = (Monomial){1, {{figure, 1}}};
    return (Value){.kind = VALUE_UNKNOWN, .quantity.number = 1, .as.monomial = monomial};
}

static Value fail(Arena *arena, const char *message, const char *hint) {
    return value_of_problem(problem_new(arena, (Span){0}, hint, "%s", message));
}

// a × b^power into `product`. False when it has too many factors to keep track of.
static bool monomial_multiply(const Monomial *a, const Monomial *b, int power, Monomial *product) {
    *product = a ? *a : (Monomial){0};
    for (size_t i = 0; b && i < b->count; i++) {
        size_t at = 0;
        while (at < product->count && product->factors[at].figure != b->factors[i].figure)
            at++;
        if (at == MOST_FACTORS)
            return false;
        if (at == product->count)
            product->factors[product->count++] = (struct Factor){b->factors[i].figure, 0};
        product->factors[at].power += power * b->factors[i].power;
        if (abs(product->factors[at].power) > HIGHEST_POWER_OF_AN_UNKNOWN)
            return false;
        if (product->factors[at].power == 0)
            product->factors[at] = product->factors[--product->count];
    }
    return true;
}

static const Monomial *monomial_of(Value value) {
    return value.kind == VALUE_UNKNOWN ? value.as.monomial : NULL;
}

// Whether the values can be added and compared by their multiples: each is zero, or has the same unknown factors.
static bool share_factors(const Value *arguments, size_t count, const Monomial **shared) {
    *shared = NULL;
    for (size_t i = 0; i < count && !*shared; i++)
        *shared = monomial_of(arguments[i]);
    for (size_t i = 0; i < count && *shared; i++) {
        Monomial ratio;
        bool is_zero = arguments[i].kind == VALUE_NUMBER && arguments[i].quantity.number == 0;
        if (!is_zero && (!monomial_multiply(*shared, monomial_of(arguments[i]), -1, &ratio) || ratio.count))
            return false;
    }
    return true;
}

static Value with_factors(Value value, const Monomial *monomial) {
    if (monomial) {
        value.kind = VALUE_UNKNOWN;
        value.as.monomial = monomial;
    }
    return value;
}

static double round_to_step(Operation operation, double number, double step) {
    double steps = number / step;
    if (operation == OP_ROUND || nearly_equal(steps, round(steps)))
        steps = round(steps);
    return step > 0 ? step * (operation == OP_CEIL ? ceil(steps) : floor(steps)) : NAN;
}

static double raise_to(double base, double exponent) {
    if ((base == 0 && exponent < 0) || (base < 0 && exponent != floor(exponent)))
        return NAN;
    return exponent == 0.5 ? sqrt(base) : portable_pow(base, exponent);
}

double function_of_numbers(Operation operation, double x, double y) {
    if (operation == OP_NEGATE || operation == OP_ABS)
        return operation == OP_ABS ? fabs(x) : 0 - x;
    if (operation == OP_POWER || operation == OP_SQRT)
        return raise_to(x, operation == OP_SQRT ? 0.5 : y);
    if (operation == OP_LN || operation == OP_LOG2)
        return x > 0 ? portable_log(x) / (operation == OP_LOG2 ? portable_log(2) : 1) : NAN;
    return operation == OP_EXP ? portable_exp(x) : operation == OP_NOT ? x == 0 : round_to_step(operation, x, y);
}

static Value multiply(Arena *arena, Value a, Value b, int power, Dimension dimension) {
    if (power < 0 && b.quantity.number == 0)
        return fail(arena, "division by zero", "change the value that makes the divisor zero, or guard it with `if`");
    double number = arithmetic_of_numbers(power > 0 ? OP_MULTIPLY : OP_DIVIDE, a.quantity.number, b.quantity.number);
    Value product = value_number(number, dimension, unit_of_product(&a.quantity, &b.quantity, power, dimension));
    if (a.kind == VALUE_NUMBER && b.kind == VALUE_NUMBER)
        return product;
    Monomial factors;
    if (!monomial_multiply(monomial_of(a), monomial_of(b), power, &factors))
        return OPAQUE;
    return with_factors(product, factors.count ? arena_copy(arena, &factors, sizeof factors) : NULL);
}

// Sums, differences, extremes and comparisons: the operations whose arguments are of one kind.
static Value combine_alike(Operation operation, const Value *arguments, size_t count, Dimension dimension,
                           bool are_numbers) {
    const Monomial *shared = NULL;
    if (!are_numbers && !share_factors(arguments, count, &shared))
        return OPAQUE;
    if (arguments[0].kind == VALUE_TEXT)
        return value_boolean(text_equal_ignoring_case(arguments[0].as.text, arguments[1].as.text) ==
                             (operation == OP_EQUAL));
    if (operation_is_comparison(operation))
        return value_boolean(comparison_holds(operation, arguments[0].quantity.number, arguments[1].quantity.number));
    Quantity result = arguments[0].quantity;
    for (size_t i = 1; i < count; i++) {
        Quantity next = arguments[i].quantity;
        result.unit = unit_of_sum(result.unit, next.unit);
        result.number = arithmetic_of_numbers(operation, result.number, next.number);
    }
    if (result.number == HUGE_VAL && (operation == OP_MIN || operation == OP_MAX))
        return value_no_limit();
    return with_factors(value_number(result.number, dimension, result.unit), shared);
}

static Value mix(Arena *arena, const Value *arguments, size_t count, Dimension dimension) {
    double sum = 0, shares = 0;
    for (size_t i = 0; i < count; i += 2) {
        double share = arguments[i + 1].quantity.number;
        if (share < 0)
            return fail(arena, "a share cannot be negative", operation_info(OP_MIX)->example);
        sum += arguments[i].quantity.number * share;
        shares += share;
    }
    if (!nearly_equal(shares, 1))
        return fail(arena, "the shares in `mix` must add up to 100%", operation_info(OP_MIX)->example);
    return value_number(sum, dimension, unit_of_sum(arguments[0].quantity.unit, (Unit){0}));
}

// Why a function has no value for these numbers.
static Value fail_function(Arena *arena, Operation operation, double x) {
    if (operation == OP_LN || operation == OP_LOG2)
        return fail(arena, "only a number above zero has a logarithm", "guard it with `if`");
    if (operation != OP_POWER && operation != OP_SQRT)
        return fail(arena, "the step to round to must be above zero", operation_info(operation)->example);
    return x == 0 ? fail(arena, "division by zero", "zero cannot be raised to a negative power")
                  : fail(arena, "a negative number has no such root", "take `abs` of it first");
}

// The functions that need every argument to be known.
static Value apply_function(Arena *arena, Operation operation, const Value *arguments, size_t count,
                            Dimension dimension) {
    Quantity first = arguments[0].quantity, last = arguments[count - 1].quantity;
    if (operation == OP_MIX)
        return mix(arena, arguments, count, dimension);
    double number = function_of_numbers(operation, first.number, count > 1 ? last.number : 1);
    if (isnan(number))
        return fail_function(arena, operation, first.number);
    bool keeps_unit = operation == OP_NEGATE || operation == OP_ABS,
         rounds = operation >= OP_ROUND && operation <= OP_CEIL;
    return operation == OP_NOT ? value_boolean(number != 0)
                               : value_number(number, dimension,
                                              keeps_unit ? first.unit
                                              : rounds   ? unit_of_sum(last.unit, first.unit)
                                                         : (Unit){0});
}

// What is unlimited stays so when it is scaled or added to, and anything divided by it is zero.
static Value combine_unlimited(Operation operation, Value a, Value b, Dimension dimension) {
    double x = a.quantity.number, y = b.quantity.number;
    double result = operation == OP_ADD        ? x + y
                    : operation == OP_SUBTRACT ? x - y
                    : operation == OP_MULTIPLY ? x * y
                                               : x / y;
    return result == HUGE_VAL ? value_no_limit()
           : result == 0      ? value_number(0, dimension, (Unit){0})
                              : value_no_answer();
}

static bool is_amount(Value value) {
    return value.kind == VALUE_NUMBER || value_is_no_limit(value);
}

// The argument that keeps the operation from being done, or NULL.
static const Value *find_worst(Operation operation, const Value *arguments, size_t count) {
    bool only_orders = operation_is_comparison(operation) || operation == OP_MIN || operation == OP_MAX;
    bool takes_multiples = only_orders || (operation >= OP_ADD && operation <= OP_DIVIDE);
    const Value *worst = NULL;
    for (const Value *argument = arguments; argument < arguments + count; argument++) {
        bool is_usable = value_is_known(*argument) || (only_orders && value_is_no_limit(*argument)) ||
                         (takes_multiples && monomial_of(*argument));
        if (!is_usable && (!worst || argument->kind > worst->kind))
            worst = argument;
    }
    return worst;
}

Value arithmetic_apply(Arena *arena, Operation operation, const Value *arguments, size_t count, Dimension dimension) {
    bool are_numbers = count == 2 && arguments[0].kind == VALUE_NUMBER && arguments[1].kind == VALUE_NUMBER;
    const Value *worst = are_numbers ? NULL : find_worst(operation, arguments, count);
    if (worst && operation >= OP_ADD && operation <= OP_DIVIDE && is_amount(arguments[0]) && is_amount(arguments[1]))
        return combine_unlimited(operation, arguments[0], arguments[1], dimension);
    if (worst)
        return worst->kind == VALUE_UNKNOWN ? OPAQUE : worst->kind == VALUE_NONE ? value_no_answer() : *worst;
    bool is_alike = operation == OP_ADD || operation == OP_SUBTRACT || operation_is_comparison(operation) ||
                    operation == OP_MIN || operation == OP_MAX;
    Value result = operation == OP_MULTIPLY || operation == OP_DIVIDE
                       ? multiply(arena, arguments[0], arguments[1], operation == OP_MULTIPLY ? 1 : -1, dimension)
                   : is_alike ? combine_alike(operation, arguments, count, dimension, are_numbers)
                              : apply_function(arena, operation, arguments, count, dimension);
    if (result.kind != VALUE_NONE && !isfinite(result.quantity.number))
        return fail(arena, "the result is too large to compute", "numbers must stay below 1e308");
    return result;
}
