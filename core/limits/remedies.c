// Tries the declared remedies one by one and in pairs, until three are found.
#include "core/limits/remedies.h"

#include "core/eval/constraints.h"
#include "core/eval/numbers.h"
#include "core/limits/fields.h"
#include "core/limits/judge.h"
#include "core/limits/trial.h"
#include "core/limits/wording.h"

enum { MOST_REMEDIES = 3, MILD_STOPS = 2 };

// The mild remedies may take this much, and then the drastic ones as much again.
enum { MOST_TRIALS = 2000, MOST_STEPS = 15000000 };

// Every trial evaluates all the jobs. Among more than these, a change to one would seldom be enough anyway.
enum { MOST_ADVISED_JOBS = 12 };

// Two changes seldom narrow a gap by more than they do apart. This leaves room for the times when they do.
static const double SYNERGY = 1.25;

// A step of a remedy, made in a probe.
typedef struct {
    const struct Candidate *remedy;
    Frame *frame;     // of the scenario that is judged, although the change may be to one of its jobs
    const char *text; // NULL if it is not to be offered
} Change;

// A declared remedy for the scenario or for one of its jobs, and what trying it alone has shown.
typedef struct Candidate {
    const Declaration *declaration;
    size_t job;  // from 1, or 0 for the scenario itself
    Stops stops; // on the page
    bool is_tried, is_opened;
    double relief;         // the most that a step took off the binding limit's gap
    LIST(Change) openings; // its steps as the first of a pair, each made once for all the second ones
} Candidate;

typedef struct {
    Frame *page;
    Frame *base; // the page's frame with what the verdict assumes, in a probe that takes all that the search allocates
    const Declaration *verdict, *binding;
    double gap; // of the binding limit, in `base`
    Arena *arena;
    LIST(Candidate) all;
    size_t trials;
    uint64_t last_step;
    RemedyList found;
    LIST(const Candidate *) used;
} Search;

static void renew_allowance(Search *search) {
    search->trials = 0;
    search->last_step = search->page->scenario->sheet->steps + MOST_STEPS;
}

static bool has_steps_left(const Search *search) {
    const Sheet *sheet = search->page->scenario->sheet;
    return sheet->steps <= search->last_step && !sheet->exhausted;
}

// The frame that the remedy changes.
static Frame *target_in(Frame *frame, const Candidate *remedy) {
    return remedy->job ? frame_job(frame, remedy->job - 1) : frame;
}

static bool are_alike(const Candidate *a, const Candidate *b) {
    return a->job == b->job && text_equal(a->declaration->name, b->declaration->name);
}

static Change enter_step(Frame *from, const Candidate *remedy, const Stops *stops, size_t index, bool is_lasting) {
    Frame *target = trial_enter(target_in(from, remedy), stops, index, remedy->declaration, is_lasting);
    return (Change){remedy, remedy->job ? target->host : target};
}

static const char *text_of(const Change *change) {
    return field_text(&(Scope){.frame = target_in(change->frame, change->remedy)}, change->remedy->declaration, "text");
}

// Whether the remedy's own `need` is met, once all changes are made.
static bool is_worth_offering(Frame *frame, const Candidate *remedy) {
    return evaluate_applies(&(Scope){.frame = target_in(frame, remedy)}, remedy->declaration->need);
}

// "Use Q3_K_M, and run it at 4 bits" is no advice.
static bool undoes(const Search *search, Frame *frame, const Change *first) {
    Setting **made = target_in(first->frame, first->remedy)->settings.by_slot;
    const Frame *page = target_in(search->page, first->remedy), *now = target_in(frame, first->remedy);
    for (size_t slot = 0; slot < now->scenario->slot_count; slot++)
        if (made[slot] && made[slot]->value && made[slot] != page->settings.by_slot[slot] &&
            made[slot] != now->settings.by_slot[slot])
            return true;
    return false;
}

// Someone who edits the page by a remedy's words must also remove the lines that it does away with.
static void add_dropped_figures(Strings *labels, const Frame *page, const Frame *frame) {
    Sheet *sheet = page->scenario->sheet;
    for (size_t slot = 0; slot < sheet->library->definitions.count; slot++) {
        const char *label = trial_drops_figure(page, frame, slot) ? slot_definition(page->scenario, slot)->label : NULL;
        if (label)
            strings_add_once(sheet->arena, labels, text_lower_label(sheet->arena, label));
    }
}

// Adds what the verdict assumes for the scenario or its jobs to the settings, and gives the words for that.
static Strings add_assumed(const Search *search, Frame *frame, Strings *settings) {
    Strings words = {0};
    for (Candidate each = {0}; each.job <= frame->scenario->jobs.count; each.job++) {
        const char *assumed = field_text(&(Scope){.frame = target_in(search->base, &each)}, search->verdict, "assumed");
        if (!assumed)
            continue;
        strings_add_once(search->arena, &words, assumed);
        trial_add_settings(settings, target_in(search->page, &each), target_in(frame, &each));
    }
    return words;
}

// What the verdict declares of the changed scenario, and the new figure of a need that bound. May be NULL.
static const char *effect_of(const Search *search, Frame *frame) {
    Scope scope = {.frame = frame};
    const char *declared = field_text(&scope, search->verdict, "effect");
    const char *figure = search->binding->is_authors ? limit_subject_in_words(&scope, search->binding) : NULL;
    if (!figure || (declared && strstr(declared, figure)))
        return declared ? text_copy(search->arena, declared, strlen(declared)) : NULL;
    return text_format(search->arena, "%s%s“%s” is %s", declared ? declared : "", declared ? "; " : "",
                       search->binding->name, figure);
}

// `first` is NULL unless this is a pair.
static void record(Search *search, const Change *first, const Change *last) {
    Arena *arena = search->arena;
    Remedy remedy = {0};
    Strings dropped = {0};
    Buffer text = {.arena = arena};
    const Change *changes[] = {first, last};
    for (size_t i = !first; i < COUNT_OF(changes); i++) {
        const Candidate *made = changes[i]->remedy;
        Frame *page = target_in(search->page, made), *frame = target_in(last->frame, made);
        trial_add_settings(&remedy.settings, page, frame);
        add_dropped_figures(&dropped, page, frame);
        buffer_add(&text, text.size ? ", and " : "");
        if (made->job && !(text.size && first->remedy->job == made->job))
            buffer_addf(&text, "%s “%s”, ", text.size ? "for" : "For", page->scenario->title);
        buffer_add(&text, text.size ? text_lower_label(arena, changes[i]->text) : changes[i]->text);
        PUSH(arena, search->used, made);
    }
    if (dropped.count)
        buffer_addf(&text, ", without the %s set here", text_join(arena, &dropped, "and"));
    Strings assumed = add_assumed(search, last->frame, &remedy.settings);
    if (assumed.count)
        buffer_addf(&text, ", with %s", text_join(arena, &assumed, "or"));
    remedy.text = buffer_text(&text);
    remedy.effect = effect_of(search, last->frame);
    PUSH(arena, search->found, remedy);
}

static void note_relief(const Search *search, Frame *frame, Candidate *remedy) {
    double gap;
    bool is_short = value_is_false(limit_holds(&(Scope){.frame = frame}, search->binding, &gap));
    double relief = is_short ? search->gap - gap : NAN;
    remedy->relief = isnan(relief) ? HUGE_VAL : fmax(remedy->relief, relief);
    remedy->is_tried = true;
}

// Records the first step at which every limit holds: after the change `first`, or alone if that is NULL.
static bool try_steps(Search *search, Candidate *remedy, const Change *first) {
    Frame *from = first ? first->frame : search->base;
    Scope scope = {.frame = target_in(from, remedy), .is_built_in = true};
    if (!evaluate_applies(&scope, remedy->declaration->when))
        return false;
    Stops stops = trial_stops(&scope, remedy->declaration, search->last_step);
    search->trials += stops.listed.count / 4;
    if (!first)
        remedy->stops = stops;
    bool is_found = false;
    // Listing the stops may have taken the last steps, and the first of them is then still worth its trial.
    for (size_t i = 0; i < stops.count && !is_found && (i == 0 || has_steps_left(search)); i++, search->trials++) {
        Change change = enter_step(from, remedy, &stops, i, false);
        is_found =
            trial_holds(search->page, change.frame) && is_worth_offering(change.frame, remedy) &&
            (!first || (!undoes(search, change.frame, first) && is_worth_offering(change.frame, first->remedy))) &&
            (change.text = text_of(&change));
        if (is_found)
            record(search, first, &change);
        else if (!first)
            note_relief(search, change.frame, remedy);
        trial_leave(from, change.frame);
    }
    return is_found;
}

// An axis lists the mildest change first. Only the mildest ones and the most drastic open a pair, and they need only
// be possible.
static void open_pairs(Search *search, Candidate *remedy) {
    for (size_t i = 0; i < remedy->stops.count; i++) {
        if (i >= MILD_STOPS && i + 1 < remedy->stops.count)
            continue;
        Change change = enter_step(search->base, remedy, &remedy->stops, i, true);
        if (!constraints_broken_since(&(Scope){.frame = change.frame}, search->page->world) &&
            (change.text = text_of(&change)))
            PUSH(search->base->world->arena, remedy->openings, change);
    }
    remedy->is_opened = true;
}

static void try_pair(Search *search, Candidate *first, Candidate *second) {
    // One that had nothing to try alone may have something after the first change, so nothing is known against it.
    double least_gap = search->gap - SYNERGY * (first->relief + second->relief);
    if ((second->is_tried && least_gap > 1) || are_alike(first, second))
        return;
    if (!first->is_opened)
        open_pairs(search, first);
    FOR_EACH (const Change, opening, first->openings)
        if (!has_steps_left(search) || try_steps(search, second, opening))
            return;
}

static bool may_offer(const Search *search, const Candidate *remedy) {
    FOR_EACH (const Candidate *const, used, search->used)
        if (are_alike(*used, remedy))
            return false;
    return search->found.count < MOST_REMEDIES && search->trials < MOST_TRIALS && has_steps_left(search);
}

static void offer_singles(Search *search, bool are_drastic) {
    FOR_EACH (Candidate, remedy, search->all)
        if (remedy->declaration->is_drastic == are_drastic && may_offer(search, remedy))
            try_steps(search, remedy, NULL);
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

static size_t advised_jobs(const Scenario *scenario) {
    return scenario->jobs.count <= MOST_ADVISED_JOBS ? scenario->jobs.count : 0;
}

static void list_candidates(Search *search) {
    const Scenario *scenario = search->page->scenario;
    FOR_EACH (const Declaration *const, each, scenario->sheet->library->declarations[DECLARES_REMEDY]) {
        const Declaration *remedy = *each;
        for (size_t job = 0; job <= (remedy->is_for_jobs ? advised_jobs(scenario) : 0); job++)
            if (!job || remedy->axis.name || can_swap_preset(scenario, scenario->jobs.items[job - 1]))
                PUSH(search->base->world->arena, search->all, (Candidate){remedy, job});
    }
}

static RemedyList find_remedies(Scenario *scenario, const Declaration *binding) {
    Sheet *sheet = scenario->sheet;
    Frame *page = scenario_frame(scenario);
    World *scratch = probe_open(sheet, page->world, false);
    const Declaration *verdict = library_view(sheet->library, "verdict");
    Search search = {page, trial_enter_settings(probe_frame(scratch, page), verdict, true), verdict, binding,
                     .arena = sheet->arena};
    for (size_t i = 0; i < advised_jobs(scenario); i++)
        search.base = trial_enter_settings(frame_job(search.base, i), verdict, true)->host;
    limit_holds(&(Scope){.frame = search.base}, binding, &search.gap);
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
