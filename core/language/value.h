// What an expression evaluates to, and the types that the checker gives it beforehand.
#pragma once

#include "core/base/diagnostic.h"
#include "core/units/format.h"

// Operations in progress at once, through any number of names.
enum { CHECKER_DEPTH_LIMIT = 2500 };
#ifdef __wasm__
enum { EVALUATOR_DEPTH_LIMIT = 1100 }; // what a browser's stack has room for
#else
enum { EVALUATOR_DEPTH_LIMIT = CHECKER_DEPTH_LIMIT };
#endif
// Keeps a function's variables out of its caller's frame, of which the evaluator's recursion has many.
#define OWN_FRAME __attribute__((noinline))

// In rising order of how much they spoil: an operation on several of the last four gives the latest of them.
typedef enum {
    VALUE_NUMBER,
    VALUE_BOOLEAN,
    VALUE_TEXT,
    VALUE_NONE,    // a question without an answer; as.text says "no answer" or "no limit"
    VALUE_UNKNOWN, // it depends on a figure that is not published
    VALUE_MISSING, // it depends on an input that nobody set
    VALUE_ERROR,
} ValueKind;

enum { MOST_FACTORS = 6 };

// An unknown amount that is a known multiple of a product of unpublished figures. Such figures cancel in a ratio,
// which is how a relative claim gives a number while both of its sides stay unknown.
typedef struct {
    size_t count;
    struct Factor {
        const void *figure; // the line that says `unknown`
        int power;
    } factors[MOST_FACTORS];
} Monomial;

// What a value rests on. A result has the marks of everything that was read to compute it.
enum {
    MARK_HYPOTHETICAL = 1, // a figure that is marked `hypothetical`
    MARK_UNLOADED = 2,     // a speed of a model that does not fit
    MARK_ESTIMATE = 4,     // a prediction with a known error
    MARK_ROUGH = 8,        // one whose error is so large that it counts against good news too
    MARK_RANGED = 16,      // a figure that its author gave a range
    MARK_INEXACT = 32,     // a bound that was searched for, and may lie further out
};

typedef struct {
    ValueKind kind;
    unsigned marks;
    Quantity quantity; // a boolean is 1 or 0; an unknown keeps its multiple here
    union {
        const char *text;
        const Monomial *monomial;  // NULL when nothing is known of an unknown
        const Diagnostic *problem; // a span that points nowhere means "wherever this value is asked for"
    } as;
} Value;

// TYPE_ANY belongs to `unknown`, and to whatever has been reported as a mistake.
typedef enum { TYPE_ANY, TYPE_NUMBER, TYPE_BOOLEAN, TYPE_TEXT } TypeKind;

typedef struct {
    TypeKind kind;
    bool is_zero; // a bare 0 suits every dimension
    Dimension dimension;
} Type;

static inline Value value_number(double number, Dimension dimension, Unit unit) {
    return (Value){.kind = VALUE_NUMBER, .quantity = {number, dimension, unit}};
}

static inline Value value_boolean(bool truth) {
    return (Value){.kind = VALUE_BOOLEAN, .quantity.number = truth};
}

static inline Value value_text(const char *text) {
    return (Value){.kind = VALUE_TEXT, .as.text = text};
}

static inline bool value_is_known(Value value) {
    return value.kind <= VALUE_TEXT;
}

static inline bool value_is_true(Value value) {
    return value.kind == VALUE_BOOLEAN && value.quantity.number != 0;
}

static inline bool value_is_false(Value value) {
    return value.kind == VALUE_BOOLEAN && value.quantity.number == 0;
}

// Whether it rests on a speed that the model would have only if it fitted.
static inline bool value_is_unloaded(Value value) {
    return value.kind == VALUE_NUMBER && value.marks & MARK_UNLOADED;
}

// What is not a number is NAN.
static inline double value_as_double(Value value) {
    return value.kind == VALUE_NUMBER ? value.quantity.number : NAN;
}

static inline Value value_of_problem(const Diagnostic *problem) {
    return (Value){.kind = VALUE_ERROR, .as.problem = problem};
}

// The value in the unit that `like` prints in, or in its family if that is not exact.
Value value_like(Value value, Value like);
Value value_no_answer(void);
// Compares as larger than any number.
Value value_no_limit(void);
bool value_is_no_limit(Value value);

PRINTF_LIKE(4) const Diagnostic *problem_new(Arena *arena, Span span, const char *hint, const char *format, ...);
const Diagnostic *problem_newv(Arena *arena, Span span, const char *hint, const char *format, va_list arguments);
// "a → b → a", from the names on the way round.
const Diagnostic *problem_cycle(Arena *arena, Span span, const Strings *names);

const Diagnostic *problem_too_deep(Arena *arena, Span span);
// Gives an error that points nowhere a place. Any other value is returned as it is.
Value value_at(Arena *arena, Value value, Span span);

// A copy that no longer points into the arena of a passing evaluation.
Value value_keep(Arena *arena, Value value);
// As readers see it: "125 GB", "true", "bandwidth", "unknown"; for an error, its message.
const char *value_format(Arena *arena, Value value, Rounding rounding);
// As the scenario language reads it back.
const char *value_literal(Arena *arena, Value value);

Type value_type(Value value);
const char *type_describe(Arena *arena, Type type);
// Whether one value could have both types; if so, `both` is the more telling of them.
bool type_unify(Type a, Type b, Type *both);
