// Makes frames and probes, and passes a probe's changes on to the frames that they reach.
#include "core/eval/frame.h"

#include "core/sheet/settings.h"

enum { SLOTS_PER_STEP = 16 };

typedef struct Change {
    Frame *target; // in the outer world
    size_t slot;
    Value value;
    const struct Change *earlier;
} Change;

static Frame *frame_new(World *world, Scenario *scenario, Frame *host, Frame *outer) {
    sheet_charge(scenario->sheet, scenario->slot_count / (world->is_passing ? SLOTS_PER_STEP : 1));
    Frame *frame = arena_reserve(world->arena, sizeof *frame);
    *frame = (Frame){.world = world, .scenario = scenario, .host = host, .outer = outer};
    frame->settings = outer ? outer->settings : scenario->settings;
    frame->cells = NEW_ARRAY(world->arena, Cell *, scenario->slot_count);
    frame->is_fork = outer && outer->is_fork;
    frame->has_pins_to_settle = outer ? outer->has_pins_to_settle : frame->settings.has_pins;
    return frame;
}

Frame *scenario_frame(Scenario *scenario) {
    Sheet *sheet = scenario->sheet;
    if (!sheet->world) {
        sheet->world = NEW(sheet->arena, World);
        *sheet->world = (World){.arena = sheet->arena, .layer = LAYER_OF_PROBES};
    }
    if (!scenario->frame)
        scenario->frame = frame_new(sheet->world, scenario, NULL, NULL);
    return scenario->frame;
}

// A frame shares the outer one's settings until it changes one.
static void own_settings(Frame *frame) {
    if (frame->settings.by_slot == frame->outer->settings.by_slot)
        frame->settings.by_slot =
            arena_copy(frame->world->arena, frame->settings.by_slot, frame->scenario->slot_count * sizeof(Setting *));
}

static void allow_lifting_pins(Frame *frame) {
    frame->has_pins_to_settle |= frame->settings.has_pins && !frame->world->keeps_pins;
}

// Notes which slots a change of this one touches. A change of the model or its format may lift pins.
static bool note_change(World *probe, const Scenario *scenario, size_t slot) {
    const Definition *definition = slot_definition(scenario, slot);
    slot_set_add(&probe->changed, slot);
    slot_set_add(&probe->changed, definition_partner_slot(definition, slot));
    bool is_let = !definition || definition->is_own;
    probe->changes_a_let |= is_let;
    bool may_lift = is_let || definition->describes == PRESET_MODEL || definition->describes == PRESET_QUANT;
    if (may_lift && !probe->keeps_pins)
        slot_set_merge(&probe->changed, &scenario->sheet->pinned);
    return may_lift;
}

static void put_change(Frame *frame, Scenario *owner, size_t slot, const Value *value, Span blame) {
    own_settings(frame);
    settings_put(frame->world->arena, &frame->settings,
                 (Setting){.value = value, .slot = slot, .layer = frame->world->layer, .owner = owner, .blame = blame});
    if (note_change(frame->world, owner, slot))
        allow_lifting_pins(frame);
}

static bool reaches(const Change *change, const Frame *outer) {
    const Frame *target = change->target;
    if (outer == target || target->is_fork || !scenario_descends_from(outer->scenario, target->scenario))
        return outer == target;
    size_t partner = definition_partner_slot(slot_definition(target->scenario, change->slot), change->slot);
    return outer->settings.by_slot[change->slot] == target->settings.by_slot[change->slot] &&
           outer->settings.by_slot[partner] == target->settings.by_slot[partner];
}

static void apply_change(Frame *frame, const Change *change) {
    if (reaches(change, frame->outer))
        put_change(frame, change->target->scenario, change->slot, &change->value, (Span){0});
}

static void apply_changes(Frame *frame, const Change *change) {
    if (!change)
        return;
    apply_changes(frame, change->earlier);
    apply_change(frame, change);
}

static Frame *inner_frame(World *probe, Frame *outer, Frame *host) {
    Frame *frame = frame_new(probe, outer->scenario, host, outer);
    apply_changes(frame, probe->changes);
    frame->next = probe->frames;
    return probe->frames = frame;
}

static size_t job_index(const Frame *host, const Scenario *job) {
    size_t index = 0;
    while (host->scenario->jobs.items[index] != job)
        index++;
    return index;
}

Frame *frame_job(Frame *host, size_t index) {
    if (!host->jobs)
        host->jobs = NEW_ARRAY(host->world->arena, Frame *, host->scenario->jobs.count);
    if (!host->jobs[index])
        host->jobs[index] = host->outer ? inner_frame(host->world, frame_job(host->outer, index), host)
                                        : frame_new(host->world, host->scenario->jobs.items[index], host, NULL);
    return host->jobs[index];
}

Frame *probe_frame(World *probe, Frame *outer) {
    if (outer->host)
        return frame_job(probe_frame(probe, outer->host), job_index(outer->host, outer->scenario));
    for (Frame *frame = probe->frames; frame; frame = frame->next) {
        outer->scenario->sheet->steps++;
        if (frame->outer == outer && (frame->is_fork == outer->is_fork || frame->stands_in))
            return frame;
    }
    return inner_frame(probe, outer, NULL);
}

static Frame *frame_in(World *world, Frame *frame) {
    return frame->world == world ? frame : probe_frame(world, frame_in(world->outer, frame));
}

Frame *frame_of_qualified(Frame *frame, const Reference *reference) {
    frame->scenario->sheet->crossings++;
    frame = frame_in(frame->world, scenario_frame(reference->scenario));
    return reference->job ? frame_job(frame, job_index(frame, reference->job)) : frame;
}

Frame *frame_seen_from(Frame *here, Frame *there) {
    const Frame *frame = here;
    while (frame != there && frame->outer)
        frame = frame->outer;
    if (frame == there)
        return here;
    if (there->host)
        return frame_job(frame_seen_from(here->host ? here->host : here, there->host),
                         job_index(there->host, there->scenario));
    return frame_in(here->world, there);
}

World *probe_open(Sheet *sheet, World *outer, bool is_lasting) {
    if (!is_lasting && sheet->open_probes == PROBE_DEPTH_LIMIT)
        return NULL;
    // Each level has its own arena, because the outer worlds go on allocating while the probe is open.
    Arena **arena = is_lasting ? &outer->arena : &sheet->scratch[sheet->open_probes++];
    if (!*arena)
        *arena = arena_new();
    ArenaMark mark = arena_mark(*arena);
    World *probe = arena_reserve(*arena, sizeof *probe);
    *probe = (World){*arena, outer, outer->layer + 1, .is_passing = !is_lasting, .mark = mark};
    slot_set_flag(&probe->changed);
    return probe;
}

void probe_close(Sheet *sheet, World *probe) {
    if (!probe || !probe->is_passing)
        return;
    sheet->open_probes--;
    arena_rewind(probe->arena, probe->mark);
}

Value value_probes_too_deep(Arena *arena) {
    return value_of_problem(problem_new(arena, (Span){0}, "work out the inner one in a block of its own",
                                        "sweeps and searches are nested deeper than the limit of %d",
                                        PROBE_DEPTH_LIMIT));
}

void sheet_release(Sheet *sheet) {
    for (size_t level = 0; level < PROBE_DEPTH_LIMIT; level++) {
        if (sheet->scratch[level])
            arena_free(sheet->scratch[level]);
        sheet->scratch[level] = NULL;
    }
}

void probe_change(World *probe, Frame *outer, size_t slot, Value value) {
    Frame *target = probe_frame(probe, outer);
    Change change = {outer, slot, value, probe->changes};
    probe->changes = arena_copy(probe->arena, &change, sizeof change);
    target->is_target = true;
    for (Frame *frame = probe->frames; frame; frame = frame->next)
        apply_change(frame, probe->changes);
}

Frame *probe_fork(World *probe, Frame *outer) {
    Frame *fork = inner_frame(probe, outer, outer->host ? probe_frame(probe, outer->host) : NULL);
    fork->is_fork = fork->is_target = true;
    return fork;
}

void fork_stand_in(Frame *fork) {
    fork->stands_in = true;
    if (!fork->host)
        return;
    size_t index = job_index(fork->host, fork->scenario);
    frame_job(fork->host, index);
    fork->host->jobs[index] = fork;
}

void fork_set(Frame *fork, size_t slot, const Value *value, Span blame) {
    put_change(fork, fork->scenario, slot, value, blame);
}

void fork_reset(Frame *fork, size_t slot) {
    own_settings(fork);
    fork->settings.by_slot[slot] = fork->scenario->settings.by_slot[slot];
    note_change(fork->world, fork->scenario, slot);
}

void fork_restore(Frame *fork, size_t slot, Setting *setting) {
    if (fork->settings.by_slot[slot] == setting)
        return;
    own_settings(fork);
    fork->settings.by_slot[slot] = setting;
    fork->settings.has_pins |= setting_is_pin(setting);
    fork->has_pins_to_settle |= setting_is_pin(setting);
    note_change(fork->world, fork->scenario, slot);
}

void fork_use(Frame *fork, LoadedPreset *preset, Span blame) {
    World *probe = fork->world;
    own_settings(fork);
    settings_use(probe->arena, &fork->settings, preset,
                 (Setting){.layer = probe->layer, .owner = fork->scenario, .blame = blame}, &probe->changed);
    allow_lifting_pins(fork);
}

const Expr *cell_formula(const Cell *cell) {
    const Definition *definition = slot_definition(cell->frame->scenario, cell->slot);
    if (cell->setting)
        return cell->setting->statement->value;
    return cell->is_changed || !definition ? NULL : definition_formula(definition, cell->alternative);
}

bool cell_is_figure(const Cell *cell) {
    const Expr *formula = cell_formula(cell);
    if (!formula || cell->setting)
        return !formula || !expr_reads_names(formula);
    const Definition *definition = slot_definition(cell->frame->scenario, cell->slot);
    if (cell->source)
        return !expr_reads_names(cell->source->value);
    return definition->is_input && (cell->alternative ? !expr_reads_names(formula) : !definition->is_derived);
}

// Without recursion, because a chain of names can be as long as the page.
Cells cells_behind(Arena *arena, const Read *reads, const World *within, unsigned marks) {
    Cells cells = {0};
    if (!reads)
        return cells;
    Sheet *sheet = reads->cell->frame->scenario->sheet;
    uint32_t visit = ++sheet->visits;
    struct Step {
        Cell *cell;
        bool is_expanded;
    };
    LIST(struct Step) stack = {0};
    for (; reads; reads = reads->next)
        PUSH(arena, stack, (struct Step){reads->cell, false});
    while (stack.count && ++sheet->steps <= sheet->step_limit) {
        struct Step step = stack.items[--stack.count];
        if (step.is_expanded)
            PUSH(arena, cells, step.cell);
        if (step.cell->visit == visit || (marks && !(step.cell->value.marks & marks)))
            continue;
        step.cell->visit = visit;
        PUSH(arena, stack, (struct Step){step.cell, true});
        const Read *first = !within || step.cell->frame->world == within ? step.cell->reads : NULL;
        for (const Read *read = first; read; read = read->next)
            PUSH(arena, stack, (struct Step){read->cell, false});
    }
    return cells;
}
