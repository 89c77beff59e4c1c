// Tries the declared remedies one by one and in pairs, until three are found.
#include "core/limits/remedies.h"

#include "core/eval/constraints.h"
#include "core/eval/numbers.h"
#include "core/limits/fields.h"
#include "core/limits/judge.h"
#include "core/limits/trial.h"

enum { MOST_REMEDIES = 3, MOST_TRIALS = 2000, MILD_STOPS = 2 };

// Two changes seldom narrow a gap by more than they do apart. This leaves room for the times when they do.
static const double SYNERGY = 1.25;

// The first change of a pair, made once for all the second ones.
typedef struct {
    Frame *frame;
    const char *text;
} Opening;

// A declared remedy, and what trying it alone has shown.
typedef struct {
    const Declaration *declaration;
    Stops stops; // on the page
    bool is_tried, is_opened;
    double relief; // the most that a step took off the binding limit's gap
    LIST(Opening) openings;
} Candidate;

typedef struct {
    Frame *page;
    Frame *base; // the page's frame with what the verdict assumes, in a probe that takes all that the search allocates
    const Declaration *verdict, *binding;
    double gap; // of the binding limit, in `base`
    Arena *arena;
    LIST(Candidate) all;
    size_t trials;
    RemedyList found;
    Strings used; // the names of the declarations that were offered
} Search;

// Someone who edits the page by a remedy's words must also remove the lines that it does away with.
static const char *with_dropped_figures(const Search *search, const Frame *frame, const char *text) {
    Strings labels = {0};
    for (size_t slot = 0; slot < frame->scenario->sheet->library->definitions.count; slot++) {
        const char *label =
            trial_drops_figure(search->page, frame, slot) ? slot_definition(frame->scenario, slot)->label : NULL;
        if (label)
            PUSH(search->arena, labels, text_lower_label(search->arena, label));
    }
    return labels.count ? text_format(search->arena, "%s, without the %s set here", text,
                                      text_join(search->arena, &labels, "and"))
                        : text;
}

// "Use Q3_K_M, and run it at 4 bits" is no advice.
static bool undoes(const Search *search, const Frame *frame, const Frame *first) {
    for (size_t slot = 0; slot < frame->scenario->slot_count; slot++) {
        const Setting *change = first->settings.by_slot[slot];
        if (change && change->value && change != search->page->settings.by_slot[slot] &&
            change != frame->settings.by_slot[slot])
            return true;
    }
    return false;
}

static void record(Search *search, Scope *scope, const Opening *first, const char *text) {
    Arena *arena = search->arena;
    text = with_dropped_figures(search, scope->frame, text);
    const char *effect = field_text(scope, search->verdict, "effect");
    const char *assumed = field_text(&(Scope){.frame = search->base}, search->verdict, "assumed");
    text = assumed ? text_format(arena, "%s, %s", text, assumed) : text;
    Remedy remedy = {first ? text_format(arena, "%s, and %s", first->text, text_lower_label(arena, text))
                           : text_format(arena, "%s", text),
                     effect ? text_format(arena, "%s", effect) : NULL};
    remedy.settings = trial_settings(search->page, scope->frame);
    PUSH(arena, search->found, remedy);
}

static void note_relief(const Search *search, Scope *scope, Candidate *remedy) {
    double gap;
    bool is_short = value_is_false(limit_holds(scope, search->binding, &gap));
    double relief = is_short ? search->gap - gap : NAN;
    remedy->relief = isnan(relief) ? HUGE_VAL : fmax(remedy->relief, relief);
    remedy->is_tried = true;
}

static Stops stops_from(Search *search, Frame *from, const Declaration *remedy) {
    Scope scope = {.frame = from, .is_built_in = true};
    bool may_try = search->trials < MOST_TRIALS && evaluate_applies(&scope, remedy->when);
    Stops stops = may_try ? trial_stops(&scope, remedy) : (Stops){0};
    search->trials += stops.listed.count / 4;
    return stops;
}

// Records the first step at which every limit holds: after the change `first`, or alone if that is NULL.
static bool try_steps(Search *search, Candidate *remedy, const Opening *first) {
    Frame *from = first ? first->frame : search->base;
    Stops stops = stops_from(search, from, remedy->declaration);
    if (!first)
        remedy->stops = stops;
    const char *text = NULL;
    for (size_t i = 0; i < stops.count && !text && !from->scenario->sheet->exhausted; i++, search->trials++) {
        Scope scope = {.frame = trial_enter(from, &stops, i, remedy->declaration, false)};
        if (trial_holds(search->page, scope.frame) && !(first && undoes(search, scope.frame, from)))
            text = field_text(&scope, remedy->declaration, "text");
        if (text)
            record(search, &scope, first, text);
        else if (!first)
            note_relief(search, &scope, remedy);
        trial_leave(from, scope.frame);
    }
    return text != NULL;
}

// An axis lists the mildest change first. Only the mildest ones and the most drastic open a pair, and they need only
// be possible.
static void open_pairs(Search *search, Candidate *remedy) {
    for (size_t i = 0; i < remedy->stops.count; i++) {
        if (i >= MILD_STOPS && i + 1 < remedy->stops.count)
            continue;
        Scope scope = {.frame = trial_enter(search->base, &remedy->stops, i, remedy->declaration, true)};
        const char *text = constraints_broken_since(&scope, search->page->world)
                               ? NULL
                               : field_text(&scope, remedy->declaration, "text");
        if (text)
            PUSH(scope_arena(&scope), remedy->openings, (Opening){scope.frame, text});
    }
    remedy->is_opened = true;
}

static bool try_pair(Search *search, Candidate *first, Candidate *second) {
    // One that had nothing to try alone may have something after the first change, so nothing is known against it.
    double least_gap = search->gap - SYNERGY * (first->relief + second->relief);
    if ((second->is_tried && least_gap > 1) || text_equal(first->declaration->name, second->declaration->name))
        return false;
    if (!first->is_opened)
        open_pairs(search, first);
    FOR_EACH (const Opening, opening, first->openings)
        if (try_steps(search, second, opening))
            return true;
    return false;
}

static bool may_offer(const Search *search, const Candidate *remedy) {
    FOR_EACH (const char *const, name, search->used)
        if (text_equal(*name, remedy->declaration->name))
            return false;
    return search->found.count < MOST_REMEDIES;
}

static void offer_singles(Search *search, bool are_drastic) {
    FOR_EACH (Candidate, remedy, search->all)
        if (remedy->declaration->is_drastic == are_drastic && may_offer(search, remedy) &&
            try_steps(search, remedy, NULL))
            PUSH(search->arena, search->used, remedy->declaration->name);
}

// A pair is drastic if either of its changes is.
static void offer_pairs(Search *search, bool are_drastic) {
    FOR_EACH (Candidate, second, search->all)
        for (Candidate *first = search->all.items; first < second; first++)
            if (first->stops.count &&
                (first->declaration->is_drastic || second->declaration->is_drastic) == are_drastic &&
                may_offer(search, first) && may_offer(search, second) && try_pair(search, first, second)) {
                PUSH(search->arena, search->used, first->declaration->name);
                PUSH(search->arena, search->used, second->declaration->name);
            }
}

RemedyList remedies_of(Scenario *scenario, const Declaration *binding) {
    if (scenario->remedies)
        return *scenario->remedies;
    Sheet *sheet = scenario->sheet;
    Frame *page = scenario_frame(scenario);
    World *scratch = probe_open(sheet, page->world, false);
    const Declaration *verdict = library_view(sheet->library, "verdict");
    Search search = {page, trial_enter_settings(probe_frame(scratch, page), verdict, true), verdict, binding,
                     .arena = sheet->arena};
    limit_holds(&(Scope){.frame = search.base}, binding, &search.gap);
    FOR_EACH (const Declaration *const, remedy, sheet->library->declarations[DECLARES_REMEDY])
        PUSH(scratch->arena, search.all, (Candidate){*remedy});
    offer_singles(&search, false);
    // Where no mild change is enough, two of them still hurt less than a drastic one.
    bool pairs_lead = !search.found.count;
    if (pairs_lead)
        offer_pairs(&search, false);
    offer_singles(&search, true);
    if (!pairs_lead)
        offer_pairs(&search, false);
    offer_pairs(&search, true);
    probe_close(sheet, scratch);
    scenario->remedies = arena_copy(search.arena, &search.found, sizeof search.found);
    return search.found;
}
