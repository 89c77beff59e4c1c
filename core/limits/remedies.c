// Tries the declared remedies one by one, and then in pairs, until three are found.
#include "core/limits/remedies.h"

#include "core/eval/constraints.h"
#include "core/eval/numbers.h"
#include "core/limits/fields.h"
#include "core/limits/trial.h"

enum { MOST_REMEDIES = 3, MOST_TRIALS = 2000, MILD_STOPS = 2 };

// Two changes seldom narrow a gap by more than they do apart. This leaves room for the times when they do.
static const double SYNERGY = 1.25;

// A declared remedy, and what trying it alone has shown.
typedef struct {
    const Declaration *declaration;
    bool is_barren; // it has nothing to try on the page, which may have taken long to find out
    bool is_tried;
    double relief; // the most that a step took off the binding limit's gap
} Candidate;

typedef struct {
    Frame *page;
    const Judgement *binding;
    Arena *arena;
    size_t trials;
    const char *first_text; // of the first change of a pair, while the second is tried
    const Frame *first;     // with that change made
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
static bool undoes_first(const Search *search, const Frame *frame) {
    for (size_t slot = 0; search->first && slot < frame->scenario->slot_count; slot++) {
        const Setting *change = search->first->settings.by_slot[slot];
        if (change && change->value && change != search->page->settings.by_slot[slot] &&
            change != frame->settings.by_slot[slot])
            return true;
    }
    return false;
}

static void record(Search *search, Scope *scope, const char *text) {
    Arena *arena = search->arena;
    text = with_dropped_figures(search, scope->frame, text);
    const char *effect = field_text(scope, library_view(scope_sheet(scope)->library, "verdict"), "effect");
    Remedy remedy = {search->first_text
                         ? text_format(arena, "%s, and %s", search->first_text, text_lower_label(arena, text))
                         : text_format(arena, "%s", text),
                     effect ? text_format(arena, "%s", effect) : NULL};
    remedy.settings = trial_settings(search->page, scope->frame);
    PUSH(arena, search->found, remedy);
}

static void note_relief(const Search *search, Scope *scope, Candidate *remedy) {
    double gap;
    bool is_short = value_is_false(limit_holds(scope, search->binding->limit, &gap));
    double relief = is_short ? value_as_double(search->binding->gap) - gap : NAN;
    remedy->relief = isnan(relief) ? HUGE_VAL : fmax(remedy->relief, relief);
    remedy->is_tried = true;
}

static bool try_remedy(Search *search, Frame *from, Candidate *remedy, Candidate *second);

static bool try_frame(Search *search, Frame *frame, Candidate *remedy, Candidate *second) {
    Scope scope = {.frame = frame};
    search->trials++;
    // The first change of a pair need only be possible.
    bool is_sound = second ? !constraints_broken_since(&scope, search->page->world)
                           : trial_holds(search->page, frame) && !undoes_first(search, frame);
    const char *text = is_sound ? field_text(&scope, remedy->declaration, "text") : NULL;
    if (!text && !second && !search->first)
        note_relief(search, &scope, remedy);
    if (!text)
        return false;
    if (!second) {
        record(search, &scope, text);
        return true;
    }
    search->first_text = text;
    search->first = frame;
    bool is_found = try_remedy(search, frame, second, NULL);
    search->first_text = NULL;
    search->first = NULL;
    return is_found;
}

// An axis lists the mildest change first. To open a pair, only the mildest ones and the most drastic are tried.
static bool try_remedy(Search *search, Frame *from, Candidate *remedy, Candidate *second) {
    Sheet *sheet = from->scenario->sheet;
    World *scratch = probe_open(sheet, from->world, false);
    Scope scope = {.frame = probe_frame(scratch, from), .is_built_in = true};
    bool is_found = false,
         may_try = search->trials < MOST_TRIALS && evaluate_applies(&scope, remedy->declaration->when);
    Stops stops = may_try ? trial_stops(&scope, remedy->declaration) : (Stops){0};
    search->trials += stops.listed.count / 4;
    remedy->is_barren |= from == search->page && !stops.count;
    for (size_t i = 0; i < stops.count && !is_found && !sheet->exhausted; i++) {
        if (second && i >= MILD_STOPS && i + 1 < stops.count)
            continue;
        Frame *frame = trial_enter(scope.frame, &stops, i, remedy->declaration);
        is_found = try_frame(search, frame, remedy, second);
        trial_leave(scope.frame, frame);
    }
    probe_close(sheet, scratch);
    return is_found;
}

static bool is_used(const Search *search, const Candidate *remedy) {
    FOR_EACH (const char *const, name, search->used)
        if (text_equal(*name, remedy->declaration->name))
            return true;
    return false;
}

// One that had nothing to try alone may have something after the first change, so nothing is known against it.
static bool may_suffice(const Search *search, const Candidate *first, const Candidate *second) {
    return !first->is_barren && !text_equal(first->declaration->name, second->declaration->name) &&
           !(second->is_tried &&
             value_as_double(search->binding->gap) - SYNERGY * (first->relief + second->relief) > 1);
}

static void offer(Search *search, Candidate *first, Candidate *second) {
    if (search->found.count == MOST_REMEDIES ||
        (second && (!may_suffice(search, first, second) || is_used(search, second))) || is_used(search, first) ||
        !try_remedy(search, search->page, first, second))
        return;
    PUSH(search->arena, search->used, first->declaration->name);
    PUSH(search->arena, search->used, second ? second->declaration->name : "");
}

RemedyList remedies_of(Scenario *scenario, const Judgement *binding) {
    if (scenario->remedies)
        return *scenario->remedies;
    Search search = {scenario_frame(scenario), binding, scenario->sheet->arena};
    const Declarations *declared = &scenario->sheet->library->declarations[DECLARES_REMEDY];
    Candidate *all = NEW_ARRAY(search.arena, Candidate, declared->count);
    for (size_t i = 0; i < declared->count; i++) {
        all[i].declaration = declared->items[i];
        offer(&search, &all[i], NULL);
    }
    for (size_t second = 1; second < declared->count; second++)
        for (size_t first = 0; first < second; first++)
            offer(&search, &all[first], &all[second]);
    scenario->remedies = arena_copy(search.arena, &search.found, sizeof search.found);
    return search.found;
}
