// Puts a verdict together from the judged limits and from the words that core/formulas/limits/ declares.
#include "core/views/text/verdict.h"

#include "core/eval/usage.h"
#include "core/limits/break_even.h"
#include "core/limits/fields.h"
#include "core/limits/remedies.h"
#include "core/views/action.h"
#include "core/views/prose.h"
#include "core/views/text/text.h"
#include "core/views/text/turning.h"

typedef struct {
    View *view;
    Scope scope; // of all that the words read
    Assessment assessment;
    Verdict verdict;
} Writer;

static const char *verdict_words(Writer *writer, const char *key) {
    return field_text(&writer->scope, writer->view->declaration, key);
}

// "`memory` is unknown, and `compute` is not set"
static const char *why_undecided(Writer *writer) {
    Arena *arena = writer->view->arena;
    const char *declared = field_text(&writer->scope, writer->assessment.binding->limit, "why");
    if (declared)
        return declared;
    Scope scope = {.frame = writer->view->frame, .is_built_in = true};
    FOR_EACH (const Judgement, judgement, writer->assessment.list)
        if (judgement->doubt == DOUBT_UNDECIDED)
            evaluate(&scope, judgement->limit->need);
    Strings clauses = {0};
    for (ValueKind kind = VALUE_UNKNOWN; kind <= VALUE_MISSING; kind++) {
        Strings names = usage_lacking(&scope, kind);
        if (names.count)
            PUSH(arena, clauses,
                 text_format(arena, "%s %s %s", text_join(arena, &names, "and"), names.count > 1 ? "are" : "is",
                             kind == VALUE_UNKNOWN ? "unknown" : "not given"));
    }
    return clauses.count ? text_join(arena, &clauses, "and") : "a figure has no value";
}

static const char *lead_of(Writer *writer, const Judgement *binding) {
    Arena *arena = writer->view->arena;
    const Declaration *limit = binding->limit;
    const char *name = limit->is_authors ? text_format(arena, "“%s”", limit->name) : writer->verdict.binding;
    const char *plain = assessment_plain_lead(&writer->scope, &writer->assessment);
    if (plain)
        return plain;
    const char *state = verdict_words(writer, "state");
    if (binding->doubt == DOUBT_UNDECIDED && state)
        return text_format(arena, "%s, but %s is open, because %s.", state, name, why_undecided(writer));
    if (binding->doubt == DOUBT_UNDECIDED) {
        const char *question = limit->is_authors ? NULL : verdict_words(writer, "question");
        return text_format(arena, "%s is open: %s cannot be judged, because %s.",
                           question ? question : "Whether it all holds", name, why_undecided(writer));
    }
    if (binding->doubt == DOUBT_IN_RANGE) {
        const char *turning = turning_in_words(&writer->scope, binding);
        return state ? text_format(arena, "%s, but %s %s.", state, name, turning)
                     : text_format(arena, "%s %s.", prose_capitalise(arena, name), turning);
    }
    const char *clause = binding->tone == TONE_HOLDS || binding->doubt == DOUBT_TIGHT
                             ? NULL
                             : field_text(&writer->scope, limit, binding->doubt ? "doubtful" : "short");
    if (clause)
        return text_format(arena, "%s: %s is the binding limit.", clause, name);
    if (binding->tone == TONE_HOLDS)
        return text_format(arena, "%s; %s is the nearest limit.", state ? state : "Every need is met", name);
    LimitWords words = limit_words(&writer->scope, binding);
    if (binding->doubt != DOUBT_TIGHT && binding->doubt != DOUBT_UNLOADED) {
        words.outcome = text_format(arena, "%s: %s, where %s %s is wanted",
                                    !binding->doubt                     ? "falls short"
                                    : value_as_double(binding->gap) > 1 ? "may fall short"
                                                                        : "is too close to call",
                                    limit_is_upper(limit) ? words.needed : words.available,
                                    bound_in_words(limit_is_upper(limit), limit_is_strict(limit)),
                                    limit_is_upper(limit) ? words.available : words.needed);
    }
    return state ? text_format(arena, "%s, but %s %s.", state, name, words.outcome)
                 : text_format(arena, "%s %s.", prose_capitalise(arena, name), words.outcome);
}

// While no ceiling is at issue they say less than the expected speed does, and are left to the table of limits.
static void add_rows(Writer *writer, Buffer *text) {
    Arena *arena = writer->view->arena;
    FOR_EACH (const Judgement, judgement, writer->assessment.list) {
        if (judgement->limit->is_ceiling && judgement->tone == TONE_HOLDS &&
            !writer->assessment.binding->limit->is_ceiling)
            continue;
        LimitWords words = limit_words(&writer->scope, judgement);
        PUSH(arena, writer->verdict.limits,
             (LimitRow){words.label, limit_need_in_words(arena, &words), words.available, limit_outcome_alone(&words),
                        value_as_double(judgement->gap), judgement->tone});
        buffer_addf(text, " %s", limit_sentence(arena, &words));
    }
}

static bool is_mendable(const Judgement *judgement) {
    return judgement->tone != TONE_HOLDS && judgement->doubt != DOUBT_UNDECIDED;
}

// Where nothing that exists would do, or the device is the author's own: what the figures would have to be.
static void note_break_evens(Writer *writer) {
    Arena *arena = writer->view->arena;
    Strings parts = {0};
    const char *latest = "";
    FOR_EACH (const Judgement, judgement, writer->assessment.list) {
        bool is_asked =
            judgement->tone == TONE_FALLS_SHORT || (judgement->doubt && judgement->gap.kind != VALUE_NUMBER);
        BreakEvenOptions options = {.wants_one = true, .skips_costly = true};
        BreakEvens points = is_asked ? break_evens_of(&writer->scope, judgement, options) : (BreakEvens){0};
        FOR_EACH (const BreakEven, point, points) {
            const char *amount = text_format(arena, "%s %s", point->amount, point->aim);
            if (text_equal(point->label, latest))
                parts.items[parts.count - 1] = text_format(arena, "%s (%s)", parts.items[parts.count - 1], amount);
            else
                PUSH(arena, parts, text_format(arena, "%s of %s", text_lower_label(arena, point->label), amount));
            latest = point->label;
        }
    }
    if (parts.count)
        PUSH(arena, writer->verdict.notes, text_format(arena, "It would take %s.", text_join(arena, &parts, "and")));
}

// `scenario` is the view's own, or one of its jobs, which is named as a whole.
static void name_hypotheticals(const View *view, const Scenario *scenario, Strings *names) {
    bool is_job = scenario != view->scenario;
    for (size_t slot = 0; slot < scenario->sheet->library->definitions.count; slot++) {
        const Setting *setting = scenario->settings.by_slot[slot];
        if (!setting || setting->statement->standing != STANDING_HYPOTHETICAL ||
            (is_job && setting == view->scenario->settings.by_slot[slot]))
            continue;
        strings_add_once(view->arena, names,
                         is_job ? text_format(view->arena, "the job “%s”", scenario->title)
                                : text_lower_label(view->arena, slot_label(view->arena, scenario, slot)));
    }
}

// The lead has told of the binding limit's.
static void note_ranges(Writer *writer) {
    Arena *arena = writer->view->arena;
    Strings figures = ranged_figures(&writer->scope, &writer->assessment);
    FOR_EACH (const Judgement, judgement, writer->assessment.list) {
        if (judgement->doubt == DOUBT_IN_RANGE && judgement != writer->assessment.binding &&
            !judgement->limit->is_ceiling)
            PUSH(arena, writer->verdict.notes,
                 text_format(arena, "%s %s.", limit_words(&writer->scope, judgement).label,
                             turning_in_words(&writer->scope, judgement)));
    }
    Tone tone = writer->assessment.tone;
    if (figures.count && tone != TONE_OPEN)
        PUSH(arena, writer->verdict.notes,
             text_format(arena, "It %s over the whole range of %s.", tone == TONE_HOLDS ? "holds" : "falls short",
                         text_join(arena, &figures, "and")));
}

static void add_notes(Writer *writer) {
    View *view = writer->view;
    Arena *arena = view->arena;
    Strings *notes = &writer->verdict.notes, rates = {0}, names = {0};
    name_hypotheticals(view, view->scenario, &names);
    for (size_t i = 0; i < view->scenario->jobs.count; i++) {
        const char *rate = view_text(view, frame_job(view->frame, i), "each_job");
        if (rate)
            PUSH(arena, rates, text_format(arena, "%s %s", view->scenario->jobs.items[i]->title, rate));
        name_hypotheticals(view, view->scenario->jobs.items[i], &names);
    }
    if (rates.count)
        PUSH(arena, *notes, text_format(arena, "In practice, %s.", text_join(arena, &rates, "and")));
    note_ranges(writer);
    if ((!writer->verdict.remedies.count && !view->omits_advice) || !view->scenario->settings.device)
        note_break_evens(writer);
    Strings lists[] = {field_texts(&writer->scope, view->declaration, "note"),
                       usage_caveats(view->scenario, FOR_NOBODY)};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        FOR_EACH (const char *, note, lists[i])
            PUSH(arena, *notes, *note);
    if (names.count)
        PUSH(arena, *notes,
             text_format(arena, "The %s for %s %s hypothetical.", names.count > 1 ? "figures" : "figure",
                         text_join(arena, &names, "and"), names.count > 1 ? "are" : "is"));
}

static const Verdict *write_verdict(View *view) {
    Writer writer = {view, {.frame = view->frame, .is_built_in = true}};
    Verdict *verdict = &writer.verdict;
    view_require(view, view->frame, "requires");
    writer.assessment = view_assess(view, view->frame);
    if (!writer.assessment.binding) {
        view_require(view, view->frame, "lacking");
        view_decline(view, "what is needed is");
    }
    if (view->problem || !writer.assessment.binding)
        return NULL;
    verdict->tone = writer.assessment.tone;
    verdict->binding = assessment_binding_name(&writer.scope, &writer.assessment);
    verdict->lead = lead_of(&writer, writer.assessment.binding);
    Buffer text = {.arena = view->arena};
    buffer_add(&text, verdict->lead);
    add_rows(&writer, &text);
    FOR_EACH (const Judgement, judgement, writer.assessment.list)
        if (is_mendable(judgement) && !view->omits_advice)
            verdict->remedies = remedies_of(view->scenario, writer.assessment.binding->limit);
    add_notes(&writer);
    usage_note(&writer.scope, true, view->audience);
    if (verdict->remedies.count)
        buffer_addf(&text, " %s", remedies_heading(verdict));
    FOR_EACH (const Remedy, remedy, verdict->remedies)
        buffer_addf(&text, " %s", remedy_text(view->arena, remedy));
    FOR_EACH (const char *, note, verdict->notes)
        buffer_addf(&text, " %s", *note);
    verdict->text = prose_plain(view->arena, buffer_text(&text));
    return arena_copy(view->arena, verdict, sizeof *verdict);
}

const Verdict *verdict_of(View *view) {
    const Declaration *own = view->declaration;
    view->declaration = library_view(view->scenario->sheet->library, "verdict");
    const Verdict *verdict = write_verdict(view);
    view->declaration = own;
    return verdict;
}

void show_verdict(View *view) {
    Arena *arena = view->arena;
    const Verdict *verdict = verdict_of(view);
    if (!verdict)
        return;
    Node *node = node_add(arena, view->node, NODE_VERDICT);
    node->as.verdict = verdict;
    if (view->audience == FOR_PAGE)
        view->scenario->verdict = verdict;
    prose_add(arena, node_add(arena, node_add(arena, node, NODE_PARAGRAPH), NODE_STRONG), verdict->lead);
    Node *table = node_add(arena, node, NODE_TABLE);
    prose_add_row(arena, table, "lrrll", "Limit", "Needed", "Available", "Gap", "Outcome");
    FOR_EACH (const LimitRow, limit, verdict->limits) {
        Node *row = prose_add_row(arena, table, "lrr", limit->label, limit->needed, limit->available);
        Node *meter = node_add(arena, node_add(arena, row, NODE_CELL), NODE_METER);
        meter->text = meter_text(arena, limit);
        meter->as.limit = limit;
        node_add_cell(arena, row, ALIGN_LEFT, limit->outcome);
    }
    Strings remedies = {0};
    FOR_EACH (const Remedy, remedy, verdict->remedies)
        PUSH(arena, remedies, remedy_text(arena, remedy));
    if (remedies.count)
        node_add_text(arena, node, NODE_PARAGRAPH, remedies_heading(verdict));
    prose_add_list(arena, node, &remedies, true);
    const Remedy *remedy = verdict->remedies.items;
    for (Node *item = remedies.count ? node->last->first : NULL; item; item = item->next)
        action_apply_settings(view->scenario, item->first, &remedy++->settings);
    prose_add_sentences(arena, node, &verdict->notes);
}
