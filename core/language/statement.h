// The lines of a scenario block or preset, and a block's header.
#pragma once

#include "core/language/parse_expression.h"

typedef enum {
    STANDING_STATED, // the author gave none
    STANDING_PUBLISHED,
    STANDING_MEASURED,
    STANDING_ASSUMED,
    STANDING_HYPOTHETICAL,
    STANDING_DEFAULT,
} Standing;

typedef struct {
    Word kind;
    Items items;
    Item against, group; // the `expr` of each may be NULL
    Axis over, by;
    bool has_frontier;
    int better[2]; // on y and on x: 1 for `high`, -1 for `low`, 0 if the line does not say
    Items limits;
    Range range;
    const char *title, *caption, *id;   // each may be NULL
    Items title_values, caption_values; // the inline values in those
} Show;

typedef enum {
    STATEMENT_EMPTY,
    STATEMENT_SET,      // name = value; `value` is NULL for `name = computed`
    STATEMENT_LET,      // let name = value
    STATEMENT_FUNCTION, // let name(a, b) = value
    STATEMENT_CONTROL,  // a slider or choice for a name that keeps its inherited value
    STATEMENT_USE,      // `name` is the preset or path
    STATEMENT_RUN,      // `names` are the jobs
    STATEMENT_EXPECT,   // `value` is the condition
    STATEMENT_NEED,     // `value` is the comparison
    STATEMENT_UNIT,     // `name` is the unit
    STATEMENT_DATA,     // `name` is the table, and `path` its file. With a standing, `note` is a caveat that says it
    STATEMENT_SHOW,
    STATEMENT_SOURCE, // `note` is the source of the figures that follow
    STATEMENT_CAVEAT, // `note` is its text; `value` is its condition, or NULL
} StatementKind;

typedef struct {
    StatementKind kind;
    Standing standing;
    Expr *value;
    size_t slot; // of a preset's setting, once its preset is read
    Span span;
    Word scenario; // before the dot in a setting from outside the page; its text is NULL otherwise
    Word name, path;
    const char *note, *label; // each may be NULL
    const char *fold;         // the heading that its control is folded under, or NULL
    Expr *spread;             // after `±`, or NULL
    Range bounds;             // after `range`
    Function *function;
    Range slider;
    Expressions choices;
    Words names; // of a `use`, its other choices
    bool is_path, offers_all;
    Expr *tolerance;
    bool is_always; // the expectation must hold whatever the controls are set to
    Show *show;
    const Diagnostic *problem; // the line could not be read; a setting's value then holds this error

    // Filled in by later stages.
    Span table;                // the lines of the table that follows it, if any
    Expr *controlled;          // the name that a slider or choice changes
    const Diagnostic *mistake; // the first that was reported in the control, view or expectation
} Statement;

// NAME "Title" from PARENT choice OTHER, ...; every part is optional.
typedef struct {
    Word name, parent;
    const char *title;
    Words choices;
    const Diagnostic *problem;
} Header;

// The first is for a line that belongs to no page, such as a preset's.
Statement *parse_statement(Arena *arena, Snippet line);
Statement *parse_page_statement(Arena *arena, Snippet line, const Vocabulary *vocabulary);
Header parse_header(Arena *arena, Snippet snippet);
// A whole snippet as one item. A mistake makes its expression an error.
// The next `{= expression}` in a text, with its backticks, on one line. `start` is NULL if there is none.
typedef struct {
    const char *start, *end;
    const char *expression, *expression_end;
} InlineValue;
InlineValue inline_value_find(const char *text);
// The one that starts just here, if it ends before `limit`.
InlineValue inline_value_at(const char *text, const char *limit);
Item parse_inline_value(Arena *arena, Snippet snippet, const Vocabulary *vocabulary);

static inline bool statement_has_control(const Statement *statement) {
    return statement->slider.low || statement->choices.count;
}

static inline bool statement_is_ranged(const Statement *statement) {
    return statement->spread || statement->bounds.low;
}

// Gives a figure the source of the `source` line above it (which may be NULL), unless it has a note, or is only
// assumed.
void statement_cite(Statement *statement, const char *source);
const char *standing_word(Standing standing);
