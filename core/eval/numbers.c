// Evaluates on doubles. Whatever is not plain arithmetic or logic goes to evaluate.
#include "core/eval/numbers.h"

#include "core/language/arithmetic.h"

// Money is left to evaluate, which checks its currencies.
static double number_of(const Value *value) {
    return value->kind <= VALUE_BOOLEAN && !value->quantity.dimension.named[0].unit ? value->quantity.number : NAN;
}

static double evaluate_in_full(Scope *scope, const Expr *expr) {
    Value value = evaluate(scope, expr);
    return number_of(&value);
}

// NULL unless the expression is a name of this scenario.
static inline Cell *cell_named(const Scope *scope, const Expr *expr) {
    bool is_name = expr->operation == OP_NAME && !expr->as.reference.scenario;
    return is_name ? frame_cell(scope->frame, expr->as.reference.slot) : NULL;
}

static inline double operand(Scope *scope, const Expr *expr) {
    if (expr->operation == OP_LITERAL)
        return number_of(&expr->as.literal);
    Cell *cell = cell_named(scope, expr);
    if (!cell)
        return evaluate_number(scope, expr);
    scope_read(scope, cell);
    return number_of(&cell->value);
}

static double fold(Scope *scope, const Expr *expr) {
    double result = operand(scope, expr_argument(expr, 0));
    if (expr->arguments.count == 1 && !isnan(result))
        result = function_of_numbers(expr->operation, result, 1);
    for (size_t i = 1; i < expr->arguments.count && !isnan(result); i++) {
        double next = operand(scope, expr_argument(expr, i));
        result = isnan(next) ? NAN : arithmetic_of_numbers(expr->operation, result, next);
    }
    return isfinite(result) ? result : NAN;
}

static double compare_text(Scope *scope, const Expr *expr) {
    Cell *cell = cell_named(scope, expr_argument(expr, 0));
    if (!cell || cell->value.kind != VALUE_TEXT)
        return evaluate_in_full(scope, expr);
    scope_read(scope, cell);
    Value right = evaluate(scope, expr_argument(expr, 1));
    return right.kind != VALUE_TEXT
               ? NAN
               : text_equal_ignoring_case(cell->value.as.text, right.as.text) == (expr->operation == OP_EQUAL);
}

// `known`, `defined` and `either`.
static double ask(Scope *scope, const Expr *expr) {
    Cell *cell = cell_named(scope, expr_argument(expr, 0));
    if (!cell || (cell->value.kind > VALUE_BOOLEAN && cell->value.kind != VALUE_MISSING))
        return evaluate_in_full(scope, expr);
    if (cell->value.kind == VALUE_MISSING) {
        slot_set_merge(&scope->consulted, &cell->consulted);
        return expr->operation == OP_EITHER ? operand(scope, expr_argument(expr, 1)) : 0;
    }
    scope_read(scope, cell);
    return expr->operation == OP_EITHER ? number_of(&cell->value) : 1;
}

static double decide(Scope *scope, const Expr *expr) {
    Operation operation = expr->operation;
    double first = operand(scope, expr_argument(expr, 0));
    if (isnan(first))
        return NAN;
    if (operation == OP_IF)
        return operand(scope, expr_argument(expr, first != 0 ? 1 : 2));
    return (first != 0) == (operation == OP_OR) ? first : operand(scope, expr_argument(expr, 1));
}

uint8_t alternative_in_force(Scope *scope, const Definition *definition) {
    Read *reads = scope->reads;
    unsigned marks = scope->marks;
    uint8_t found = 0;
    for (uint8_t i = 0; i < definition->alternatives.count && !found; i++) {
        const Expr *condition = definition->alternatives.items[i].condition;
        double truth = operand(scope, condition);
        found = (isnan(truth) ? value_is_true(evaluate(scope, condition)) : truth == 1) ? i + 1 : 0;
    }
    scope->reads = reads;
    scope->marks = marks;
    return found;
}

double evaluate_number(Scope *scope, const Expr *expr) {
    Operation operation = expr->operation;
    scope_sheet(scope)->steps++;
    if ((operation == OP_EQUAL || operation == OP_NOT_EQUAL) && expr_argument(expr, 0)->type.kind == TYPE_TEXT)
        return compare_text(scope, expr);
    if (operation > OP_NAME && operation < OP_MIX)
        return fold(scope, expr);
    if (operation == OP_IF || operation == OP_AND || operation == OP_OR)
        return decide(scope, expr);
    if (operation == OP_KNOWN || operation == OP_DEFINED || operation == OP_EITHER)
        return ask(scope, expr);
    if (operation == OP_GIVEN || operation == OP_STATED)
        return evaluate_given(scope, expr);
    if (operation == OP_HOST && !scope->frame->host)
        return operand(scope, expr_argument(expr, 0));
    // A search is too costly to risk doing twice.
    return operation > OP_LOOKUP && operation != OP_BEFORE ? NAN : evaluate_in_full(scope, expr);
}

Value evaluate_quickly(Scope *scope, const Expr *expr) {
    Sheet *sheet = scope_sheet(scope);
    TypeKind kind = expr->type.kind;
    if ((kind != TYPE_BOOLEAN && kind != TYPE_NUMBER) || expr->operation <= OP_NAME ||
        sheet->depth + expr->depth >= EVALUATOR_DEPTH_LIMIT)
        return evaluate(scope, expr);
    sheet->depth += expr->depth;
    double number = evaluate_number(scope, expr);
    sheet->depth -= expr->depth;
    if (isnan(number))
        return evaluate(scope, expr);
    return kind == TYPE_BOOLEAN ? value_boolean(number != 0) : value_number(number, expr->type.dimension, (Unit){0});
}

bool evaluate_applies(Scope *scope, const Expr *condition) {
    if (!condition)
        return true;
    Scope aside = {.frame = scope->frame, .is_built_in = true};
    Value value = evaluate_quickly(&aside, condition);
    slot_set_merge(&scope->consulted, &aside.consulted);
    return value_is_true(value);
}
