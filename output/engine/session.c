// Runs a page's script again, with the reader's settings after the author's.
#include "output/engine/session.h"

#include "core/views/action.h"
#include "core/views/prose.h"
#include "output/engine/playground.h"
#include "output/engine/reader_value.h"

const char *input_text(const Inputs *inputs, const char *name) {
    FOR_EACH (const Input, input, *inputs)
        if (text_equal(input->name, name))
            return input->text;
    return NULL;
}

Map controls_by_key(Arena *arena, const Script *script) {
    Map controls = {0};
    FOR_EACH (const ScriptBlock, block, script->blocks)
        FOR_CHILDREN (child, block->node)
            if (child->kind == NODE_CONTROL)
                map_put(arena, &controls, child->as.control->key, child);
    return controls;
}

static bool shows_verdict(const Node *parent) {
    FOR_CHILDREN (child, parent)
        if (child->kind == NODE_PLAYGROUND || (child->kind == NODE_VIEW && text_equal(child->text, "verdict")))
            return true;
    return false;
}

// The text may come from anyone's link, so it gets its name here and can replace no preset of the page's.
static const char *named_model(Arena *arena, const char *text) {
    Diagnostics ignored = {.arena = arena};
    Presets presets = presets_index(arena, source_new(arena, "", text, strlen(text)), 0, &ignored);
    if (presets.count != 1 || presets.items[0]->kind != PRESET_MODEL || ignored.errors)
        return "";
    const char *title = text_format(arena, "%s (from a file)", presets.items[0]->title);
    return text_format(arena, "model " OWN_MODEL " %s%s\n", value_literal(arena, value_text(title)),
                       span_snippet(arena, presets.items[0]->body).text);
}

Session *session_open(Arena *arena, const Strings *payload, const char *own_model) {
    Session *session = NEW(arena, Session);
    session->page = live_read_payload(arena, payload);
    session->library = library_new(arena);
    session->own_model = named_model(arena, own_model);
    library_read_ahead(session->library);
    const Report *report = &session->page.report;
    Diagnostics ignored = {.arena = arena};
    library_add_presets(session->library, source_new(arena, "file", session->own_model, strlen(session->own_model)),
                        &ignored);
    FOR_EACH (const Borrowed, borrowed, report->borrowed)
        if (!borrowed->path)
            library_add_presets(session->library, source_new(arena, "presets", borrowed->text, strlen(borrowed->text)),
                                &ignored);
    Script *script = script_copy(arena, report->script, &report->borrowed);
    const Sheet *sheet = workbook_sheet(workbook_begin(arena, session->library, script, &ignored));
    session->controls = controls_by_key(arena, script);
    for (size_t i = 0; i < script->blocks.count; i++) {
        if (!shows_verdict(script->blocks.items[i].node))
            continue;
        map_put(arena, &session->judged, sheet->scenarios.items[i]->name, sheet);
        FOR_EACH (Scenario *const, job, sheet->scenarios.items[i]->jobs)
            map_put(arena, &session->judged, (*job)->name, sheet);
    }
    return session;
}

// One of the reader's values, on its way into the script.
typedef struct {
    Input input;
    const Control *control; // NULL for a name that only a remedy sets
    ReaderValue value;      // what the page is computed with; it has no setting when that is nothing
    ReaderValue refused;    // what the reader asked for, if that has a problem
} Change;

typedef struct {
    Arena *arena;
    const Session *session;
    const State *earlier;
    Inputs edits;
    LIST(Change) changes;
    const char *edited_lead; // the name of an edited block, if it has a verdict to lead with
} Computation;

typedef struct {
    Script *script;
    Edits edits;
    Workbook *workbook;
    Diagnostics *diagnostics;
} Run;

static Run run(const Computation *computation, const Change *without) {
    Arena *arena = computation->arena;
    const Report *report = &computation->session->page.report;
    Run result = {script_copy(arena, report->script, &report->borrowed), .diagnostics = NEW(arena, Diagnostics)};
    result.diagnostics->arena = arena;
    FOR_EACH (const Change, change, computation->changes)
        if (change != without && change->value.setting.text && ++result.script->readers_settings)
            PUSH(arena, result.script->settings, change->value.setting);
    if (computation->edited_lead)
        result.script->brief.scenario = (Snippet){computation->edited_lead};
    result.edits = playground_apply(arena, result.script, &computation->edits);
    result.workbook = workbook_begin(arena, computation->session->library, result.script, result.diagnostics);
    workbook_fill_values(result.workbook);
    return result;
}

// A text with a mistake gives way to the last one without. Gives the run of the texts as they were typed.
static Run settle_edits(Computation *computation, State *state) {
    Run typed = run(computation, NULL);
    workbook_fill_all(typed.workbook);
    const Sheet *sheet = workbook_sheet(typed.workbook);
    state->is_stale = typed.diagnostics->errors;
    if (state->is_stale) {
        Inputs good = {0};
        FOR_EACH (const Input, edit, computation->edits) {
            const char *text = input_text(&computation->earlier->edits, edit->name);
            if (text)
                PUSH(computation->arena, good, (Input){edit->name, text_format(computation->arena, "%s", text)});
        }
        computation->edits = good;
    }
    for (size_t i = 0; !state->is_stale && i < typed.edits.count; i++) {
        const Node *block = typed.edits.items[i].block->node;
        if (playground_has_verdict(block))
            computation->edited_lead = sheet->scenarios.items[block->as.slot.index]->name;
    }
    return typed;
}

static void refuse(Computation *computation, Change *change, const char *problem) {
    const char *earlier = input_text(&computation->earlier->values, change->input.name);
    bool is_first = !change->refused.problem;
    if (is_first)
        change->refused = (ReaderValue){change->value.text, .problem = problem};
    change->value = (ReaderValue){0};
    if (is_first && earlier && change->control && change->control->kind == CONTROL_SLIDER)
        change->value = reader_value_check(computation->arena, change->input.name, change->control, false,
                                           text_format(computation->arena, "%s", earlier));
}

static bool remedy_may_set(const Computation *computation, const char *key) {
    const char *dot = strchr(key, '.');
    return dot && action_may_set(computation->session->library, dot + 1) &&
           map_get(&computation->session->judged, text_copy(computation->arena, key, (size_t)(dot - key)));
}

// A remedy also sets the control of an ancestor, and may give it a value that it does not list.
static void take_input(Computation *computation, const Map *controls, Input input, State *state) {
    const Node *node = map_get(controls, input.name);
    const Control *control = node ? node->as.control : NULL;
    if (!control && !remedy_may_set(computation, input.name)) {
        PUSH(computation->arena, state->idle_keys, input.name);
        return;
    }
    bool is_open = computation->session->judged.count &&
                   action_may_set(computation->session->library, strchr(input.name, '.') + 1);
    Change change = {input, control, reader_value_check(computation->arena, input.name, control, is_open, input.text)};
    if (change.value.problem)
        refuse(computation, &change, change.value.problem);
    PUSH(computation->arena, computation->changes, change);
}

static bool picks_preset(const Input *input) {
    const char *name = strchr(input->name, '.') + 1;
    return text_equal(name, "device") || text_equal(name, "model") || text_equal(name, "from");
}

static bool is_among(const Input *input, const Inputs *inputs) {
    const char *text = input_text(inputs, input->name);
    return text && text_equal(text, input->text);
}

// Whether the value was possible until the reader picked another device, model or scenario, or undid one.
static bool is_left_over(const Computation *computation, const Change *change) {
    const Inputs *earlier = &computation->earlier->values;
    if (picks_preset(&change->input) || !is_among(&change->input, earlier))
        return false;
    Inputs now = {0};
    bool is_other = false;
    FOR_EACH (const Change, each, computation->changes) {
        PUSH(computation->arena, now, each->input);
        is_other |= picks_preset(&each->input) && !is_among(&each->input, earlier);
    }
    FOR_EACH (const Input, input, *earlier)
        is_other |= picks_preset(input) && !is_among(input, &now);
    return is_other;
}

// The latest value without which there are fewer errors. A figure gives way before a device or model does.
static Change *find_culprit(const Computation *computation, size_t errors) {
    Change *latest = NULL;
    for (int wants_preset = 0; wants_preset <= 1; wants_preset++)
        for (size_t i = computation->changes.count; i-- > 0;) {
            Change *change = &computation->changes.items[i];
            if (!change->value.setting.text || picks_preset(&change->input) != wants_preset)
                continue;
            latest = latest ? latest : change;
            if (run(computation, change).diagnostics->errors < errors)
                return change;
        }
    return latest;
}

static const char *error_for(const Diagnostics *diagnostics, const Change *change) {
    const char *message = NULL;
    FOR_EACH (const Diagnostic, problem, diagnostics->list)
        if (problem->severity == SEVERITY_ERROR &&
            (!message || problem->span.source == change->value.setting.span.source))
            message = problem->message;
    return message;
}

// A field keeps the text that was refused, so that the reader can mend it, and says what the page uses meanwhile.
static void show_refusal(Arena *arena, Node *node, const ReaderValue *refused) {
    Control *control = arena_copy(arena, node->as.control, sizeof *control);
    const char *used =
        control->kind == CONTROL_CHOICE ? control->options.items[control->selected].label : control->text;
    control->problem = *used ? text_format(arena, "%s. The results are for %s.", refused->problem, used)
                             : text_format(arena, "%s.", refused->problem);
    if (control->kind != CONTROL_CHOICE)
        control->text = refused->text;
    for (size_t i = 0; control->kind == CONTROL_CHOICE && i < control->options.count; i++)
        if (text_equal(option_plain_value(arena, control->options.items[i].value), refused->text))
            control->selected = i;
    node->as.control = control;
}

// What only a button or a link set has no control while it is refused, so it gets one to hold the message. NULL if
// its block is gone.
static Node *add_setting_control(Arena *arena, const State *state, const Change *change) {
    const Sheet *sheet = workbook_sheet(state->workbook);
    const char *key = change->input.name, *name = strchr(key, '.') + 1;
    Scenario *scenario =
        sheet ? map_get(&sheet->scenarios_by_name, text_copy(arena, key, (size_t)(name - 1 - key))) : NULL;
    if (!scenario)
        return NULL;
    const Definition *definition = library_find(sheet->library, name);
    Control control = {CONTROL_SETTING, key, definition ? definition->label : prose_capitalise(arena, name),
                       .text = ""};
    Node *node = node_new(arena, NODE_CONTROL);
    node->as.control = arena_copy(arena, &control, sizeof control);
    Node *block = state->report.script->blocks.items[scenario->node->as.slot.index].node;
    node->next = block->first;
    block->first = node;
    return node;
}

static void note_outcomes(const Computation *computation, State *state) {
    Arena *arena = computation->arena;
    Map controls = controls_by_key(arena, state->report.script);
    FOR_EACH (const Change, change, computation->changes) {
        Node *node = map_get(&controls, change->input.name);
        if (!node && change->refused.problem)
            node = add_setting_control(arena, state, change);
        if (change->value.setting.text)
            PUSH(arena, state->values, (Input){change->input.name, change->value.text});
        if (node && change->refused.problem) {
            show_refusal(arena, node, &change->refused);
            state->is_stale = true;
        } else if (!node || node->as.control->is_redundant) {
            PUSH(arena, state->idle_keys, change->input.name);
        }
    }
}

State session_compute(Arena *arena, const Session *session, const Inputs *values, const Inputs *edits,
                      const State *earlier) {
    State state = {.report = session->page.report};
    Computation computation = {arena, session, earlier, *edits};
    Run typed = edits->count ? settle_edits(&computation, &state) : (Run){0};
    // A playground's text can add controls and take them away.
    Map controls = !edits->count || !values->count
                       ? session->controls
                       : controls_by_key(arena, state.is_stale ? run(&computation, NULL).script : typed.script);
    FOR_EACH (const Input, input, *values)
        take_input(&computation, &controls, *input, &state);
    Run last = run(&computation, NULL);
    for (Change *culprit;
         last.diagnostics->errors && (culprit = find_culprit(&computation, last.diagnostics->errors));) {
        if (is_left_over(&computation, culprit)) {
            culprit->value = (ReaderValue){0};
            PUSH(arena, state.idle_keys, culprit->input.name);
        } else {
            refuse(&computation, culprit,
                   reader_message(arena, session->library, error_for(last.diagnostics, culprit)));
        }
        last = run(&computation, NULL);
    }
    if (typed.script)
        playground_add_messages(arena, &typed.edits, typed.diagnostics, last.script);
    state.workbook = last.workbook;
    state.edits = computation.edits;
    state.report.script = last.script;
    state.report.source = playground_edit_source(arena, state.report.source, &last.edits);
    note_outcomes(&computation, &state);
    return state;
}

void session_remove_foreign_links(const Session *session, const State *state, Node *node) {
    if (!state->edits.count && !*session->own_model)
        return;
    FOR_CHILDREN (child, node) {
        bool is_foreign = child->kind == NODE_LINK && strstr(session->own_model, child->as.link->url);
        FOR_EACH (const Input, edit, state->edits)
            is_foreign |= child->kind == NODE_LINK && strstr(edit->text, child->as.link->url);
        if (is_foreign)
            *child = (Node){NODE_TEXT, .next = child->next, .text = child->as.link->url};
        session_remove_foreign_links(session, state, child);
    }
}

const Node *session_block(Arena *arena, const Session *session, const State *state, size_t index) {
    Node *block = state->report.script->blocks.items[index].node;
    workbook_fill_block(state->workbook, index);
    live_number_figures(arena, &session->page, index, block);
    session_remove_foreign_links(session, state, block);
    return block;
}
