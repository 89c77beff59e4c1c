// Turns `need` lines into limits like the declared ones.
#include "core/limits/needs.h"

#include "core/sheet/names.h"

// An author's need ranks with the expected speed.
enum { RANK_OF_NEEDS = 3 };

// The side that is being limited goes on the left: `5 s >= wait` becomes `wait <= 5 s`.
static Declaration *limit_of_need(Scenario *scenario, const Statement *line) {
    Arena *arena = scenario->sheet->arena;
    Expr *need = line->value;
    if (!expr_reads_names(expr_argument(need, 0))) {
        Operation mirrored = need->operation + (need->operation <= OP_LESS_OR_EQUAL ? 2 : -2);
        need = expr_operation(arena, mirrored, expr_argument(need, 1), expr_argument(need, 0));
        need->type = line->value->type;
        need->is_loose = line->value->is_loose;
    }
    Item subject = {.expr = expr_argument(need, 0), .label = line->label};
    Declaration limit = {item_label(arena, scenario, &subject), .need = need, .rank = RANK_OF_NEEDS,
                         .is_authors = true};
    return arena_copy(arena, &limit, sizeof limit);
}

// The same limit, as the scenario that runs the job judges it.
static const Declaration *limit_of_job(const Scenario *host, size_t index, Declaration *limit) {
    Arena *arena = host->sheet->arena;
    Expr *need = arena_copy(arena, limit->need, sizeof *need);
    need->arguments = (Expressions){0};
    FOR_EACH (Expr *const, side, limit->need->arguments) {
        Expr *moved = expr_operation(arena, OP_IN_JOB, *side, NULL);
        moved->as.reference.slot = index;
        moved->type = (*side)->type;
        PUSH(arena, need->arguments, moved);
    }
    limit->need = need;
    limit->name = text_format(arena, "%s (%s)", limit->name, host->jobs.items[index]->title);
    return limit;
}

static bool has_need(const Scenario *scenario, const Statement *line) {
    FOR_EACH (const Statement *const, need, scenario->needs)
        if (*need == line)
            return true;
    return false;
}

static bool is_limit(Sheet *sheet, const Statement *line) {
    return operation_is_order(line->value->operation) && sheet_charge(sheet, OUTPUT_COST);
}

const Declarations *scenario_limits(Scenario *scenario) {
    Sheet *sheet = scenario->sheet;
    const Declarations *built_in = &sheet->library->declarations[DECLARES_LIMIT];
    if (!scenario->needs.count && !scenario->jobs.count)
        return built_in;
    if (scenario->limits.count)
        return &scenario->limits;
    FOR_EACH (const Declaration *const, limit, *built_in)
        PUSH(sheet->arena, scenario->limits, *limit);
    FOR_EACH (const Statement *, line, scenario->needs)
        if (is_limit(sheet, *line))
            PUSH(sheet->arena, scenario->limits, limit_of_need(scenario, *line));
    for (size_t i = 0; i < scenario->jobs.count; i++)
        FOR_EACH (const Statement *, line, scenario->jobs.items[i]->needs)
            if (is_limit(sheet, *line) && !has_need(scenario, *line))
                PUSH(sheet->arena, scenario->limits,
                     limit_of_job(scenario, i, limit_of_need(scenario->jobs.items[i], *line)));
    return &scenario->limits;
}
