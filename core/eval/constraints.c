// Checks the `require` lines of the built-in formulas, and words their failure with the values at fault.
#include "core/eval/constraints.h"

#include "core/eval/numbers.h"

// "`active_params` is 40B and `params` is 30B"
static const char *describe_values(Arena *arena, const Read *reads) {
    Strings parts = {0};
    for (; reads; reads = reads->next) {
        const Cell *cell = reads->cell;
        if (cell->value.kind == VALUE_NUMBER)
            strings_add_once(arena, &parts,
                             text_format(arena, "`%s` is %s", slot_name(cell->frame->scenario, cell->slot),
                                         value_format(arena, cell->value, (Rounding){.count = 6})));
    }
    strings_reverse(&parts);
    return text_join(arena, &parts, "and");
}

const Diagnostic *constraint_broken(Scope *scope, const Definition *definition) {
    slot_set_add(&scope->consulted, definition->slot);
    if (!frame_setting(scope->frame, definition->slot))
        return NULL;
    Arena *arena = scope_arena(scope);
    FOR_EACH (const Remark, constraint, definition->constraints) {
        Scope own = {.frame = scope->frame, .is_built_in = true};
        Value holds = evaluate_quickly(&own, constraint->condition);
        slot_set_merge(&scope->consulted, &own.consulted);
        if (!value_is_false(holds))
            continue;
        own.reads = NULL;
        evaluate(&own, constraint->condition);
        if (!constraint->wording)
            return problem_new(arena, reads_suspect(arena, own.reads),
                               "change one of these, so that they can all be true", "%s, but %s",
                               describe_values(arena, own.reads), constraint->text);
        Value words = evaluate_aside(&own, constraint->wording);
        return problem_new(
            arena, frame_setting(scope->frame, definition->slot)->blame,
            text_format(arena, "`headroom list %s` says what `%s` can be", definition->name, definition->name), "%s",
            words.kind == VALUE_TEXT ? words.as.text : "this cannot be so in this scenario");
    }
    return NULL;
}

// In the frame, and in the jobs that it runs.
static const Diagnostic *broken_by(Scope *scope, Frame *frame, const World *probe) {
    const Diagnostic *problem = NULL;
    scope->frame = frame;
    FOR_EACH (const Definition *const, definition, frame->scenario->sheet->library->constrained)
        if (!problem && (probe->changes_a_let || slot_sets_meet((*definition)->constrained, &probe->changed)))
            problem = constraint_broken(scope, *definition);
    for (size_t i = 0; !frame->host && i < frame->scenario->jobs.count && !problem; i++)
        problem = broken_by(scope, frame_job(frame, i), probe);
    return problem;
}

const Diagnostic *constraints_broken_since(Scope *scope, const World *since) {
    Frame *home = scope->frame;
    const Diagnostic *problem = home->problem;
    for (const World *probe = home->world; probe != since && !problem; probe = probe->outer)
        for (Frame *frame = probe->frames; frame && !problem; frame = frame->next)
            problem = frame->is_target ? broken_by(scope, frame_seen_from(home, frame), probe) : NULL;
    scope->frame = home;
    return problem;
}
