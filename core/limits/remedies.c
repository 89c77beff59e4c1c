// Tries the declared remedies one by one, for all jobs at once, and in pairs, until three are found.
#include "core/limits/remedies.h"

#include "core/eval/constraints.h"
#include "core/eval/numbers.h"
#include "core/limits/advice.h"
#include "core/limits/fields.h"
#include "core/limits/judge.h"
#include "core/limits/measured.h"
#include "core/limits/trial.h"

enum { MOST_REMEDIES = 3, MILD_STOPS = 2 };

// The mild remedies may take this much, and then the drastic ones as much again.
enum { MOST_TRIALS = 2000, MOST_STEPS = 15000000 };

// Every trial evaluates all the jobs. Among more than these, a change to one would seldom be enough anyway.
enum { MOST_ADVISED_JOBS = 12 };

// Two changes seldom narrow a gap by more than they do apart. This leaves room for the times when they do.
static const double SYNERGY = 1.25;

// A declared remedy for the scenario or for one of its jobs, and what trying it alone has shown.
typedef struct {
    const Declaration *declaration;
    size_t job;  // from 1, or 0 for the scenario itself
    Stops stops; // on the page
    bool is_tried, is_opened;
    double relief;         // the most that a step took off the binding limit's gap
    LIST(Change) openings; // its steps as the first of a pair, each made once for all the second ones
} Candidate;

typedef struct {
    Shortfall shortfall; // its base is in a probe that takes all that the search allocates
    double gap;          // of the binding limit, in that base
    double excess;       // see measured_excess
    Sheet *sheet;
    LIST(Candidate) all;
    size_t trials;
    uint64_t last_step;
    RemedyList found;
    LIST(Change) used; // only their declarations and jobs outlast the trial
} Search;

static size_t advised_jobs(const Scenario *scenario) {
    return scenario->jobs.count <= MOST_ADVISED_JOBS ? scenario->jobs.count : 0;
}

static void renew_allowance(Search *search) {
    search->trials = 0;
    search->last_step = search->sheet->steps + MOST_STEPS;
}

static bool has_steps_left(const Search *search) {
    return !sheet_is_past(search->sheet, search->last_step) && !search->sheet->exhausted;
}

static bool is_like(const Candidate *remedy, const Declaration *declaration, size_t job) {
    return remedy->job == job && text_equal(remedy->declaration->name, declaration->name);
}

static bool may_offer(const Search *search, const Candidate *remedy) {
    FOR_EACH (const Change, used, search->used)
        if (is_like(remedy, used->declaration, used->job))
            return false;
    return search->found.count < MOST_REMEDIES && search->trials < MOST_TRIALS && has_steps_left(search);
}

static Change enter_step(Frame *from, const Candidate *remedy, const Stops *stops, size_t index, bool is_lasting) {
    Frame *target = trial_enter(frame_of_job(from, remedy->job), stops, index, remedy->declaration, is_lasting);
    return (Change){remedy->declaration, remedy->job, remedy->job ? target->host : target};
}

static const char *text_of(const Change *change) {
    return field_text(&(Scope){.frame = frame_of_job(change->frame, change->job)}, change->declaration, "text");
}

// Whether the remedy's own `need` is met, once all changes are made.
static bool is_worth_offering(Frame *frame, const Change *change) {
    return evaluate_applies(&(Scope){.frame = frame_of_job(frame, change->job)}, change->declaration->need);
}

// "Use Q3_K_M, and run it at 4 bits" is no advice.
static bool undoes(const Search *search, Frame *frame, const Change *first) {
    Setting **made = frame_of_job(first->frame, first->job)->settings.by_slot;
    const Frame *page = frame_of_job(search->shortfall.page, first->job), *now = frame_of_job(frame, first->job);
    for (size_t slot = 0; slot < now->scenario->slot_count; slot++)
        if (made[slot] && made[slot]->value && made[slot] != page->settings.by_slot[slot] &&
            made[slot] != now->settings.by_slot[slot])
            return true;
    return false;
}

// Records the changes as a remedy, if every limit holds once they are all made. The last one may lack its text yet.
static bool offer(Search *search, Change *changes, size_t count) {
    Change *last = &changes[count - 1];
    bool is_good = trial_holds(search->shortfall.page, last->frame) &&
                   measured_allows(&search->shortfall, search->excess, last->frame);
    for (size_t i = 0; i < count && is_good; i++)
        is_good = is_worth_offering(last->frame, &changes[i]) && !undoes(search, last->frame, &changes[i]);
    if (!is_good || !(last->text = text_of(last)))
        return false;
    PUSH(search->sheet->arena, search->found, advice_write(&search->shortfall, changes, count));
    for (size_t i = 0; i < count; i++)
        PUSH(search->sheet->arena, search->used, changes[i]);
    return true;
}

static void note_relief(const Search *search, Frame *frame, Candidate *remedy) {
    double gap;
    bool is_short = value_is_false(limit_holds(&(Scope){.frame = frame}, search->shortfall.binding, &gap));
    double relief = is_short ? search->gap - gap : NAN;
    remedy->relief = isnan(relief) ? HUGE_VAL : fmax(remedy->relief, relief);
    remedy->is_tried = true;
}

static Stops list_stops(Search *search, Frame *from, const Candidate *remedy) {
    Scope scope = {.frame = frame_of_job(from, remedy->job), .is_built_in = true};
    if (!evaluate_applies(&scope, remedy->declaration->when))
        return (Stops){0};
    Stops stops = trial_stops(&scope, remedy->declaration, search->last_step);
    search->trials += stops.listed.count / 4;
    return stops;
}

// Offers the first step at which every limit holds: after the change `first`, or alone if that is NULL.
static bool try_steps(Search *search, Candidate *remedy, const Change *first) {
    Frame *from = first ? first->frame : search->shortfall.base;
    Stops stops = list_stops(search, from, remedy);
    if (!first)
        remedy->stops = stops;
    bool is_found = false;
    // Listing the stops may have taken the last steps, and the first of them is then still worth its trial.
    for (size_t i = 0; i < stops.count && !is_found && (i == 0 || has_steps_left(search)); i++, search->trials++) {
        Change change = enter_step(from, remedy, &stops, i, false);
        is_found = first ? offer(search, (Change[]){*first, change}, 2) : offer(search, &change, 1);
        if (!is_found && !first)
            note_relief(search, change.frame, remedy);
        trial_leave(from, change.frame);
    }
    return is_found;
}

// The place among the stops of the one that the declaration lists at this index, or their count.
static size_t find_listed(const Stops *stops, size_t listed) {
    size_t i = 0;
    while (i < stops->count && (stops->order ? stops->order[i] : i) != listed)
        i++;
    return i;
}

static bool holds_alone(const Search *search, const Candidate *remedy, const Stops *stops, size_t index) {
    Change change = enter_step(search->shortfall.base, remedy, stops, index, false);
    bool holds = trial_holds(search->shortfall.page, change.frame);
    trial_leave(search->shortfall.base, change.frame);
    return holds;
}

// One step for all the jobs that can take it, such as Q6_K for both, is milder than a long step for one. `remedies` is
// one declaration for each job. It gives way as soon as a job's step is enough alone.
static void try_for_all_jobs(Search *search, const Candidate *remedies, size_t job_count) {
    Frame *base = search->shortfall.base;
    Stops stops[MOST_ADVISED_JOBS];
    size_t listed_count = 0;
    for (size_t job = 0; job < job_count; job++) {
        stops[job] = may_offer(search, &remedies[job]) ? list_stops(search, base, &remedies[job]) : (Stops){0};
        listed_count = stops[job].count ? stops[job].listed.count : listed_count;
    }
    for (size_t listed = 0; listed < listed_count && has_steps_left(search); listed++) {
        Change changes[MOST_ADVISED_JOBS];
        size_t count = 0;
        for (size_t job = 0; job < job_count; job++) {
            size_t index = find_listed(&stops[job], listed);
            if (index == stops[job].count)
                continue;
            if (holds_alone(search, &remedies[job], &stops[job], index))
                return;
            Change next = enter_step(count ? changes[count - 1].frame : base, &remedies[job], &stops[job], index, true);
            if ((next.text = text_of(&next)) && (!count || text_equal(next.text, changes[0].text)))
                changes[count++] = next;
        }
        if (count > 1 && offer(search, changes, count))
            return;
    }
}

// An axis lists the mildest change first. Only the mildest ones and the most drastic open a pair, and they need only
// be possible.
static void open_pairs(Search *search, Candidate *remedy) {
    for (size_t i = 0; i < remedy->stops.count; i++) {
        if (i >= MILD_STOPS && i + 1 < remedy->stops.count)
            continue;
        Change change = enter_step(search->shortfall.base, remedy, &remedy->stops, i, true);
        if (!constraints_broken_since(&(Scope){.frame = change.frame}, search->shortfall.page->world) &&
            (change.text = text_of(&change)))
            PUSH(search->shortfall.base->world->arena, remedy->openings, change);
    }
    remedy->is_opened = true;
}

static void try_pair(Search *search, Candidate *first, Candidate *second) {
    // One that had nothing to try alone may have something after the first change, so nothing is known against it.
    double least_gap = search->gap - SYNERGY * (first->relief + second->relief);
    if ((second->is_tried && least_gap > 1) || is_like(first, second->declaration, second->job))
        return;
    if (!first->is_opened)
        open_pairs(search, first);
    FOR_EACH (const Change, opening, first->openings)
        if (!has_steps_left(search) || try_steps(search, second, opening))
            return;
}

static void offer_singles(Search *search, bool are_drastic) {
    FOR_EACH (Candidate, remedy, search->all) {
        if (remedy->declaration->is_drastic != are_drastic)
            continue;
        if (remedy->job == 1 && remedy->declaration->axis.name)
            try_for_all_jobs(search, remedy, advised_jobs(search->shortfall.page->scenario));
        if (may_offer(search, remedy))
            try_steps(search, remedy, NULL);
    }
}

// A pair is drastic if either of its changes is.
static void offer_pairs(Search *search, bool are_drastic) {
    FOR_EACH (Candidate, second, search->all)
        for (Candidate *first = search->all.items; first < second; first++)
            if (first->stops.count &&
                (first->declaration->is_drastic || second->declaration->is_drastic) == are_drastic &&
                may_offer(search, first) && may_offer(search, second))
                try_pair(search, first, second);
}

// A trial swaps the model of one job, while `--set` also reaches the blocks that inherit from it.
static bool can_swap_preset(const Scenario *host, const Scenario *job) {
    FOR_EACH (Scenario *const, other, host->jobs)
        if (*other != job && scenario_descends_from(*other, job))
            return false;
    return !scenario_descends_from(host, job);
}

static void list_candidates(Search *search) {
    const Scenario *scenario = search->shortfall.page->scenario;
    FOR_EACH (const Declaration *const, each, scenario->sheet->library->declarations[DECLARES_REMEDY]) {
        const Declaration *remedy = *each;
        for (size_t job = 0; job <= (remedy->is_for_jobs ? advised_jobs(scenario) : 0); job++)
            if (!job || remedy->axis.name || can_swap_preset(scenario, scenario->jobs.items[job - 1]))
                PUSH(search->shortfall.base->world->arena, search->all, (Candidate){remedy, job});
    }
}

static RemedyList find_remedies(Scenario *scenario, const Declaration *binding) {
    Sheet *sheet = scenario->sheet;
    Frame *page = scenario_frame(scenario);
    World *scratch = probe_open(sheet, page->world, false);
    const Declaration *verdict = library_view(sheet->library, "verdict");
    Frame *base = trial_enter_settings(probe_frame(scratch, page), verdict, true);
    for (size_t i = 0; i < advised_jobs(scenario); i++)
        base = trial_enter_settings(frame_job(base, i), verdict, true)->host;
    Search search = {{page, base, verdict, binding}, .sheet = sheet};
    limit_holds(&(Scope){.frame = base}, binding, &search.gap);
    search.excess = measured_excess(&search.shortfall, search.gap);
    list_candidates(&search);
    renew_allowance(&search);
    offer_singles(&search, false);
    // Where no mild change is enough, two of them still hurt less than a drastic one. So does one to each of two jobs.
    bool pairs_lead = !search.found.count || scenario->jobs.count;
    if (pairs_lead)
        offer_pairs(&search, false);
    renew_allowance(&search);
    offer_singles(&search, true);
    if (!pairs_lead)
        offer_pairs(&search, false);
    offer_pairs(&search, true);
    probe_close(sheet, scratch);
    return search.found;
}

// The author did not ask for these steps, so they must not take the page past its limit.
RemedyList remedies_of(Scenario *scenario, const Declaration *binding) {
    if (scenario->remedies)
        return *scenario->remedies;
    Sheet *sheet = scenario->sheet;
    uint64_t page_steps = sheet->steps;
    sheet->steps = 0;
    RemedyList found = sheet->advice_steps < STEP_LIMIT ? find_remedies(scenario, binding) : (RemedyList){0};
    sheet->advice_steps += sheet->steps;
    sheet->steps = page_steps;
    scenario->remedies = arena_copy(sheet->arena, &found, sizeof found);
    return found;
}
