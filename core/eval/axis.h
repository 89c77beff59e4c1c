// The stops of an axis: values of a name, presets, rows or scenarios.
#pragma once

#include "core/eval/range.h"

typedef struct {
    Value value; // of a name
    LoadedPreset *preset;
    Scenario *scenario;
    const struct DataTable *table;
    size_t row;
    Span span;        // where the author listed it
    bool is_computed; // the value is no figure that someone typed
} Stop;

typedef struct {
    const Axis *axis;
    Scenario *home; // where the axis is written
    size_t count;   // 0 after a mistake
    const Diagnostic *problem;
    Interval interval; // a list has only its three flags
    Numbers numbers;   // of a range
    LIST(Stop) listed; // of a list
    const struct DataTable *table;
    size_t *order;      // the index of each stop among those; NULL if all are kept as they come
    uint64_t last_step; // if set, stops that a selection has not reached by this step of the sheet are left out
} Stops;

// With `points` above 0, a range gives that many evenly spaced stops for a curve; with 0, a handful of round ones.
Stops stops_all(Scope *scope, const Axis *axis, size_t points);
Stop stops_at(const Stops *stops, size_t index);
// "32,768", "Q8_0", "GeForce RTX 4090"
const char *stop_title(Arena *arena, Stop stop);

// The frame as it is at a stop, in a new probe. NULL when probes are nested too deeply.
Frame *stop_enter(Frame *frame, const Stops *stops, size_t index, bool is_lasting);
void stop_leave(Frame *entered);
