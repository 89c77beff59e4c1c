// Where values are kept. A frame holds one scenario's values in cells, each computed once and with the cells that it
// read. A world holds frames: the page's own, or those of a probe, in which some settings are changed.
#pragma once

#include "core/sheet/names.h"

typedef struct Frame Frame;
typedef struct Cell Cell;

// A list of cells, the latest first.
typedef struct Read {
    Cell *cell;
    struct Read *next;
} Read;

struct Cell {
    Value value;
    SlotSet consulted; // every name whose value or presence was asked for on the way, and its own
    Frame *frame;
    size_t slot;
    Setting *setting;        // the line that gave the value; NULL if a formula, default or change did
    const Statement *source; // the line of a quantisation or class that gave an input its default
    LoadedPreset *named;     // the preset that its text names, once `lookup` has asked
    Read *reads;
    const struct Term *term; // see cell_term
    uint32_t visit;          // see cells_behind
    uint8_t audiences;       // see usage_note
    uint8_t alternative;     // which of its definition's gave the value, from 1; or 0
    bool is_changed;         // a probe gave the value
    bool is_done;
    bool is_shown; // its working is on the page
};

typedef struct World {
    Arena *arena;
    struct World *outer; // NULL for the page's own values
    size_t layer;        // of its changes
    const struct Change *changes;
    SlotSet changed; // an outer cell that consulted none of these serves here too
    Frame *frames;
    bool is_passing; // it has a scratch arena, which is rewound to `mark` when it closes
    ArenaMark mark;
    bool keeps_pins;           // its changes are small moves of figures, and no other model or format
    bool moves_ranges;         // its changes move figures within their ranges
    bool changes_a_let;        // which may feed any input
    const Diagnostic *refusal; // a pin forbids its changes
} World;

struct Frame {
    World *world;
    Scenario *scenario;
    Settings settings;
    Cell **cells; // by slot, each made when first needed
    Frame *outer; // the frame of the outer world that this one changes, or NULL
    Frame *host;  // the frame that runs this one as a job, or NULL
    Frame **jobs; // by the scenario's jobs, each made when first needed
    Frame *next;
    bool is_fork;              // see probe_fork
    bool stands_in;            // see fork_stand_in
    bool is_target;            // a change was made in it, and not just inherited
    bool has_pins_to_settle;   // see pins_settle
    const Diagnostic *problem; // why its settings are impossible, once someone has looked
};

// The page's own values for the scenario.
Frame *scenario_frame(Scenario *scenario);
Frame *frame_job(Frame *host, size_t index);
// The frame that a name with a scenario before it refers to.
Frame *frame_of_qualified(Frame *frame, const Reference *reference);

static inline Frame *frame_of_reference(Frame *frame, const Reference *reference) {
    return reference->scenario ? frame_of_qualified(frame, reference) : frame;
}

// `there` is a frame of the same world as `here`, or of an outer one. Gives the frame that stands for it beside `here`.
Frame *frame_seen_from(Frame *here, Frame *there);

// Probes close in the reverse order of opening, and whatever was allocated in one goes with it: see value_keep. NULL
// when they are nested too deeply. A probe that is `lasting` lives in the arena of `outer`, and needs no closing.
World *probe_open(Sheet *sheet, World *outer, bool is_lasting);
void probe_close(Sheet *sheet, World *probe);
Value value_probes_too_deep(Arena *arena);
// Frees the memory of probes. Call it when the page is done.
void sheet_release(Sheet *sheet);

// These take frames of the probe's outer world. Make every change before evaluating anything.
Frame *probe_frame(World *probe, Frame *outer);
// The change also reaches the scenarios that inherit the name from there, as a slider does.
void probe_change(World *probe, Frame *outer, size_t slot, Value value);
// A copy of the frame that no other scenario sees: `laptop.weights` still reads the original.
Frame *probe_fork(World *probe, Frame *outer);
// Has the other scenarios see the fork after all, as they see a change from outside the page.
void fork_stand_in(Frame *fork);
// These take a fork. `blame` is the place that asked for the change.
void fork_set(Frame *fork, size_t slot, const Value *value, Span blame);
// Brings back what the page itself has for the name.
void fork_reset(Frame *fork, size_t slot);
// Puts in force a setting that was so elsewhere, or none for NULL.
void fork_restore(Frame *fork, size_t slot, Setting *setting);
void fork_use(Frame *fork, LoadedPreset *preset, Span blame);

typedef LIST(Cell *) Cells;

// Every cell that the reads lead to, each once and after those that it read itself. Cells are not followed further if
// they lie outside the world `within`, or have none of the `marks`. Either may be 0, to follow all.
Cells cells_behind(Arena *arena, const Read *reads, const World *within, unsigned marks);
// The expression that gave the cell its value; NULL for a change, or an input that is not set.
const Expr *cell_formula(const Cell *cell);
// Whether the value is a figure rather than a calculation: a literal, a change, or a default that is assumed.
bool cell_is_figure(const Cell *cell);
