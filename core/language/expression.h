// The tree of an expression, and the table of its operators and functions.
#pragma once

#include "core/language/value.h"

enum { EXPRESSION_DEPTH_LIMIT = 256 };

typedef enum {
    OP_LITERAL,
    OP_NAME,

    // These work on the values of all their arguments.
    OP_NEGATE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_NOT,
    OP_MIN,
    OP_MAX,
    OP_ABS,
    OP_ROUND,
    OP_FLOOR,
    OP_CEIL,
    OP_SQRT,
    OP_EXP,
    OP_LN,
    OP_LOG2,
    OP_MIX,

    // These decide which arguments to evaluate, and where.
    OP_AND,
    OP_OR,
    OP_IF,
    OP_KNOWN,
    OP_DEFINED,
    OP_GIVEN,
    OP_EITHER,
    OP_LOOKUP,
    OP_AT,
    OP_SOLVE,
    OP_LARGEST,
    OP_SMALLEST,
    OP_MOST_SENSITIVE,
    OP_HOST,
    OP_TOTAL,
    OP_HIGHEST,
    OP_SHARE,
    OP_LOW,
    OP_HIGH,

    // The aggregates. Each has an axis, and its value as the first argument.
    OP_SUM,
    OP_MEAN,
    OP_MEDIAN,
    OP_PERCENTILE,
    OP_LEAST,
    OP_GREATEST,
    OP_ARGMIN,
    OP_ARGMAX,
    OP_COUNT,

    // Only the built-in formulas use these.
    OP_LIKE,
    OP_STATED,
    OP_BEFORE,
    OP_AS_MEASURED,
    OP_JOIN, // text with values in it
    OP_OTHER_CHOICES,
    OP_JOB_COUNT,
    OP_IN_JOB, // its argument in the job whose index is `as.reference.slot`; it has no spelling
    OP_HOLDS,
    OP_BINDING,

    OP_CALL, // of a function that `let` defines, until the checker writes it out
    OPERATION_COUNT
} Operation;

// How tightly an operator binds.
typedef enum {
    LEVEL_IF,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_NEGATE,
    LEVEL_POWER,
    LEVEL_ATOM,
} Level;

typedef struct {
    const char *spelling;
    Level level;         // LEVEL_ATOM for a function
    uint8_t least, most; // arguments of a function; `most` is 0 for any number
    const char *example; // of a function
} OperationInfo;

typedef struct Expr Expr;
typedef LIST(Expr *) Expressions;

// `name`, `scenario.name` or `scenario.job.name`.
typedef struct {
    // The checker fills in the first three.
    size_t slot;
    struct Scenario *scenario; // NULL for the scenario that evaluates it
    struct Scenario *job;
    const char *scenario_name, *job_name, *name;
} Reference;

// What evaluation reads comes first, to share a cache line. The checker fills in `is_loose` and `type`.
struct Expr {
    Operation operation;
    uint16_t depth;
    bool is_loose; // an argument's type shows only when it is evaluated
    Expressions arguments;
    union {
        Value literal;       // a mistake becomes a literal that holds the error
        Reference reference; // of a name or a call
        struct Axis *axis;
    } as;
    Type type;
    Span span;
};

const OperationInfo *operation_info(Operation operation);
// OP_LITERAL when there is no function of that name.
Operation function_find(const char *name, bool is_built_in);
void function_offer_names(Nearest *nearest);

static inline bool operation_is_comparison(Operation operation) {
    return operation >= OP_EQUAL && operation <= OP_GREATER_OR_EQUAL;
}

static inline bool operation_is_order(Operation operation) {
    return operation >= OP_LESS && operation <= OP_GREATER_OR_EQUAL;
}

static inline bool operation_is_aggregate(Operation operation) {
    return operation >= OP_SUM && operation <= OP_COUNT;
}

static inline Expr *expr_argument(const Expr *expr, size_t index) {
    return expr->arguments.items[index];
}

// Whether the expression is the word `unknown`.
static inline bool expr_is_unknown(const Expr *expr) {
    return expr->operation == OP_LITERAL && expr->as.literal.kind == VALUE_UNKNOWN;
}

// Whether the expression is a literal such as `2%`.
static inline bool expr_is_percentage(const Expr *expr) {
    return expr->operation == OP_LITERAL && unit_family(expr->as.literal.quantity.unit) == FAMILY_PERCENT;
}

bool expr_reads_names(const Expr *expr);
// Whether any name in it is the evaluating scenario's own.
bool expr_has_bare_name(const Expr *expr);
// `second` may be NULL. Unless the checker sees the result, the caller sets its type.
Expr *expr_operation(Arena *arena, Operation operation, Expr *first, Expr *second);
Expr *expr_literal(Arena *arena, Span span, Value value);
// The expression as its author wrote it.
const char *expr_source(Arena *arena, const Expr *expr);
// The same, on one line.
const char *expr_one_line(Arena *arena, const Expr *expr);
