// What remedies and rankings share: trying a declared change, and telling how to make it.
#pragma once

#include "core/eval/axis.h"

// The stops of the declaration's axis that are worth a trial. For `last_step`, which may be 0, see Stops.
Stops trial_stops(Scope *scope, const Declaration *declaration, uint64_t last_step);
// The frame with the declaration's `set` fields in force; and the same at one of its stops.
Frame *trial_enter_settings(Frame *frame, const Declaration *declaration, bool is_lasting);
Frame *trial_enter(Frame *from, const Stops *stops, size_t index, const Declaration *declaration, bool is_lasting);
void trial_leave(Frame *from, Frame *frame);
// Whether every limit holds with a margin in this frame, and would if its changes were given to `--set`.
bool trial_holds(Frame *page, Frame *frame);
// Adds what `--set` must be given to turn the page's frame into this one.
void trial_add_settings(Strings *settings, Frame *page, Frame *frame);
// Whether the page gives this name a figure beside a preset, or a pin, and this frame does without it.
bool trial_drops_figure(const Frame *page, const Frame *frame, size_t slot);
