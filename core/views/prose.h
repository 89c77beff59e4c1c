// Small builders for the text and tables of views.
#pragma once

#include "core/base/text.h"
#include "core/document/node.h"

// Adds text in which `backticks` mark code and web addresses become links. Nothing else in it is markup.
void prose_add(Arena *arena, Node *parent, const char *text);
// The same text without its backticks.
const char *prose_plain(Arena *arena, const char *text);
// Adds a list with an item for each text; nothing when there are none.
void prose_add_list(Arena *arena, Node *parent, const Strings *texts, bool is_numbered);
// One paragraph, unless there are none.
void prose_add_sentences(Arena *arena, Node *parent, const Strings *sentences);
const char *prose_capitalise(Arena *arena, const char *text);

// `columns` has a letter for each cell: `l` aligns it left and `r` right. The texts follow.
Node *prose_add_row(Arena *arena, Node *table, const char *columns, ...);
