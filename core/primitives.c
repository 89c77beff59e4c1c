// The functions of the language that later stages provide. Evaluation reaches them through this table, so that it
// depends on none of them.
#include "core/primitives.h"

#include "core/check/lines.h"
#include "core/eval/aggregate.h"
#include "core/eval/as_measured.h"
#include "core/eval/extremes.h"
#include "core/eval/jobs.h"
#include "core/eval/lookup.h"
#include "core/eval/pins.h"
#include "core/eval/search.h"
#include "core/eval/what_if.h"
#include "core/limits/counts.h"
#include "core/limits/wording.h"
#include "core/sheet/read.h"

static const Primitives primitives = {
    .operations =
        {
            [OP_LOOKUP] = evaluate_lookup,       [OP_AT] = evaluate_at,
            [OP_SOLVE] = evaluate_search,        [OP_LARGEST] = evaluate_edge,
            [OP_SMALLEST] = evaluate_edge,       [OP_MOST_SENSITIVE] = evaluate_most_sensitive,
            [OP_HOST] = evaluate_host,           [OP_TOTAL] = evaluate_over_jobs,
            [OP_HIGHEST] = evaluate_over_jobs,   [OP_SHARE] = evaluate_share,
            [OP_LOW] = evaluate_extreme,         [OP_HIGH] = evaluate_extreme,
            [OP_SUM] = evaluate_aggregate,       [OP_MEAN] = evaluate_aggregate,
            [OP_MEDIAN] = evaluate_aggregate,    [OP_PERCENTILE] = evaluate_aggregate,
            [OP_LEAST] = evaluate_aggregate,     [OP_GREATEST] = evaluate_aggregate,
            [OP_ARGMIN] = evaluate_aggregate,    [OP_ARGMAX] = evaluate_aggregate,
            [OP_COUNT] = evaluate_aggregate,     [OP_LIKE] = evaluate_like,
            [OP_BEFORE] = evaluate_before,       [OP_AS_MEASURED] = evaluate_as_measured,
            [OP_JOIN] = evaluate_join,           [OP_OTHER_CHOICES] = evaluate_other_choices,
            [OP_JOB_COUNT] = evaluate_job_count, [OP_HOLDS] = evaluate_judgement,
            [OP_BINDING] = evaluate_judgement,   [OP_IN_JOB] = evaluate_in_job,
        },
    .settle_pins = pins_settle,
};

Sheet *sheet_prepare(Arena *arena, const Library *library, const Script *script, Diagnostics *diagnostics) {
    Sheet *sheet = sheet_read(arena, library, script, diagnostics);
    if (sheet) {
        sheet->primitives = &primitives;
        check_sheet(sheet);
    }
    return sheet;
}
