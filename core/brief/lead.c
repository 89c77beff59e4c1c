// Picks the scenario whose verdict comes first: the one that was changed from outside, or else the author's.
#include "core/brief/lead.h"

#include "core/brief/shown.h"
#include "core/sheet/names.h"
#include "core/sheet/override.h"
#include "core/views/view.h"

// A page about this many machines is a comparison, and none of them is its answer.
enum { MACHINES_OF_A_COMPARISON = 3 };

// How well a scenario would open a brief, the best last.
typedef enum { NO_VERDICT, VERDICT_UNDECIDED, VERDICT_DECIDED, VERDICT_SHOWN } Fitness;

static Fitness fitness_of(Scenario *scenario) {
    if (shown_view(scenario, "verdict"))
        return VERDICT_SHOWN;
    View view = view_new(scenario, "verdict", scenario->span, FOR_NOBODY);
    Assessment assessment = view_assess(&view, view.frame);
    if (!assessment.binding || view.problem)
        return NO_VERDICT;
    return assessment.binding->doubt == DOUBT_UNDECIDED ? VERDICT_UNDECIDED : VERDICT_DECIDED;
}

// Its device's preset, or else the block that last gave a device's figures by hand; or NULL.
static const void *machine_of(const Scenario *scenario) {
    if (scenario->settings.device)
        return scenario->settings.device;
    for (; scenario; scenario = scenario->parent)
        FOR_EACH (Setting *, setting, scenario->own) {
            const Definition *definition = (*setting)->definition;
            if (definition && definition->describes == PRESET_DEVICE && definition->is_main)
                return scenario;
        }
    return NULL;
}

// The first of the fittest. Jobs are judged together, so the block that runs them beats each of them.
static Scenario *usual_lead(Sheet *sheet) {
    Fitness best = NO_VERDICT;
    FOR_EACH (Scenario *, scenario, sheet->scenarios)
        best = shown_view(*scenario, "verdict") ? VERDICT_SHOWN : best;
    Scenario *lead = NULL;
    const void *machines[MACHINES_OF_A_COMPARISON];
    size_t machine_count = 0;
    FOR_EACH (Scenario *, each, sheet->scenarios) {
        Fitness fitness = best == VERDICT_SHOWN && !shown_view(*each, "verdict") ? NO_VERDICT : fitness_of(*each);
        if (!fitness || fitness < best || (fitness == VERDICT_UNDECIDED && scenario_sweeps_presets(*each)))
            continue;
        if (!lead || fitness > best || (fitness < VERDICT_SHOWN && (*each)->jobs.count && !lead->jobs.count)) {
            lead = *each;
            machine_count = 0;
        }
        best = fitness;
        size_t known = 0;
        while (known < machine_count && machines[known] != machine_of(*each))
            known++;
        if (known == machine_count && known < MACHINES_OF_A_COMPARISON && machine_of(*each))
            machines[machine_count++] = machine_of(*each);
    }
    return machine_count < MACHINES_OF_A_COMPARISON ? lead : NULL;
}

static Scenario *authors_lead(Sheet *sheet, const BriefOptions *options) {
    return options->scenario.text ? map_get(&sheet->scenarios_by_name, options->scenario.text) : usual_lead(sheet);
}

// Whether the scenario is computed with the change: it inherits it, and has not replaced it.
static bool follows(const Scenario *scenario, const Override *change) {
    const Scenario *changed = change->scenario;
    if (!scenario_descends_from(scenario, changed))
        return false;
    const char *name = change->statement->name.text;
    if (text_equal(name, "device"))
        return scenario->settings.device == changed->settings.device;
    if (text_equal(name, "model"))
        return scenario->settings.model == changed->settings.model;
    FOR_EACH (Setting *, setting, changed->own)
        if ((*setting)->statement == change->statement)
            return scenario->settings.by_slot[(*setting)->slot] == changed->settings.by_slot[(*setting)->slot];
    return true;
}

// The generations from the changed scenario down to this one, or SIZE_MAX if the change does not reach it. A block is
// one further than the jobs that it runs.
static size_t distance_from(const Override *change, const Scenario *scenario) {
    if (follows(scenario, change))
        return scenario->ancestors - change->scenario->ancestors;
    FOR_EACH (Scenario *const, job, scenario->jobs)
        if (follows(*job, change))
            return (*job)->ancestors - change->scenario->ancestors + 1 + scenario->ancestors;
    return SIZE_MAX;
}

static Scenario *nearest_with(Sheet *sheet, const Override *change, Fitness wanted) {
    Scenario *nearest = NULL;
    size_t least = SIZE_MAX;
    FOR_EACH (Scenario *, scenario, sheet->scenarios) {
        if (!sheet_charge(sheet, (*scenario)->ancestors + 1) ||
            (wanted == VERDICT_SHOWN && !shown_view(*scenario, "verdict")))
            continue;
        size_t distance = distance_from(change, *scenario);
        if (distance < least && fitness_of(*scenario) >= wanted) {
            nearest = *scenario;
            least = distance;
        }
    }
    return nearest;
}

// A setting that names no scenario is one change to each block without a parent.
static bool setting_reaches(const Sheet *sheet, const Override *change, const Scenario *scenario) {
    Span setting = change->statement->span;
    FOR_EACH (const Override, each, sheet->overrides)
        if (each->statement->span.source == setting.source && each->statement->span.start == setting.start &&
            distance_from(each, scenario) < SIZE_MAX)
            return true;
    return false;
}

// The latest change counts most. A setting that names no scenario changes many alike, so the author's lead stays if it
// is among them, and a page that has none gains none unless the setting singles one out.
Scenario *lead_changed(Sheet *sheet, const BriefOptions *options) {
    if (!sheet->overrides.count)
        return NULL;
    Scenario *authors = authors_lead(sheet, options);
    for (Fitness wanted = VERDICT_SHOWN; wanted >= (options->skips_opening ? VERDICT_SHOWN : VERDICT_UNDECIDED);
         wanted--)
        for (size_t i = sheet->overrides.count; i-- > 0;) {
            const Override *change = &sheet->overrides.items[i];
            bool is_for_all = !change->statement->scenario.text && !change->scenario->parent;
            if (is_for_all && !authors)
                continue;
            if (authors && !options->skips_opening &&
                (is_for_all ? setting_reaches(sheet, change, authors) : change->scenario == authors))
                return authors;
            Scenario *nearest = nearest_with(sheet, change, wanted);
            if (nearest)
                return nearest;
        }
    return NULL;
}

Lead lead_choose(Sheet *sheet, const BriefOptions *options) {
    Scenario *changed = lead_changed(sheet, options);
    return (Lead){changed ? changed : authors_lead(sheet, options), changed != NULL};
}

void lead_check(Sheet *sheet, const BriefOptions *options) {
    Snippet name = options->scenario;
    const Diagnostic *problem = NULL;
    Scenario *scenario = name.text ? sheet_find_scenario(sheet, (Word){name.text, name.span}, &problem) : NULL;
    if (scenario && !sheet->diagnostics->errors && !fitness_of(scenario))
        diagnose_error(sheet->diagnostics, name.span, "name a block that has a model or a `need`",
                       "the scenario `%s` says too little for a verdict, so it cannot open the brief", name.text);
}
