// One page in a reader's browser: computed again for each change, and exported.
#pragma once

#include "output/live/payload.h"

// The name of the model that a reader's own file becomes.
#define OWN_MODEL "own-file"

typedef struct {
    LivePage page;
    Library *library;
    Map controls;          // the page's own, by key, as they are before any change
    Map judged;            // the names of the blocks that show a verdict, and of their jobs
    const char *own_model; // the preset that the reader's file or link brought, or ""
} Session;

// What a reader has set: `name` is a control's key, or a playground's block number.
typedef struct {
    const char *name, *text;
} Input;

typedef LIST(Input) Inputs;

// The page with those changes. It lives in the arena that it was computed in. Its views are filled when asked for.
typedef struct {
    Report report; // its source has the reader's playground texts, and its script the reader's settings
    Workbook *workbook;
    Inputs values, edits; // those that it was computed with
    Strings idle_keys;    // of the values that change nothing, and may be forgotten
    bool is_stale;        // an input was refused, so the results are those of an earlier one
} State;

// `own_model` is the text of one model preset, or "".
Session *session_open(Arena *arena, const Strings *payload, const char *own_model);
// An input that cannot be used gives way to the one that `earlier` had in its place.
State session_compute(Arena *arena, const Session *session, const Inputs *values, const Inputs *edits,
                      const State *earlier);
// The block's node, with its views.
const Node *session_block(Arena *arena, const Session *session, const State *state, size_t index);
// Takes out of the node's descendants the links whose address came from the reader's or a sender's text.
void session_remove_foreign_links(const Session *session, const State *state, Node *node);
// Each NODE_CONTROL of a script that has been run, by its key.
Map controls_by_key(Arena *arena, const Script *script);
const char *input_text(const Inputs *inputs, const char *name);
