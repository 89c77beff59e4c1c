// The inside of a Library: the names, limits, remedies and views that core/formulas/ declares, and the presets' index.
#pragma once

#include "core/language/statement.h"
#include "core/library/preset.h"
#include "core/library/slot_set.h"

// A condition with its words: a caveat, or a constraint with the reason for it.
typedef struct {
    Expr *condition; // a caveat without one always applies
    const char *text;
    bool is_pressing; // the caveat joins the verdict
    Expr *wording;    // in place of `text`, where that has values in it
} Remark;

typedef LIST(Remark) Remarks;

// The values that a name may take. The infinities stand for "no bound".
typedef struct {
    double low, high;
    bool excludes_low, is_whole;
} Bounds;

// False for NAN. It does not ask whether the number is whole.
static inline bool bounds_contain(const Bounds *bounds, double number) {
    return (bounds->excludes_low ? number > bounds->low : number >= bounds->low) && number <= bounds->high;
}

// A formula that replaces a name's own while its condition holds.
typedef struct {
    Expr *formula, *condition;
} Alternative;

// A built-in name. docs/architecture.md explains the words that set these fields.
typedef struct Definition {
    // What evaluation reads comes first, to share cache lines.
    Expr *formula; // of an input, its default; or NULL
    LIST(Alternative) alternatives;
    Expr *premise;                // or NULL
    Expr *error_low, *error_high; // or NULL
    Bounds bounds;
    Type type;
    Unit unit;
    bool is_input, is_main, is_derived, is_lasting, is_internal, is_optional, is_rough, unlists;
    bool stays_in_runs, stays_in_servers;
    bool is_own; // it is no built-in name after all, and has neither a type nor a label: see core/sheet/own_names.h
    PresetKind names, describes, titles; // PRESET_OTHER for none
    const struct Definition *partner;    // the two are one slot: setting either clears the other
    size_t slot;
    const char *name, *label, *about, *section;
    Span span;       // of its name in core/formulas/
    Strings options; // the only texts that it takes, if any
    Remarks constraints, caveats;
    SlotSet *constrained; // the slots whose change may break its constraints
} Definition;

typedef LIST(const Definition *) Definitions;

// `key: item [= value] [if condition]`
typedef struct {
    const char *key;
    Item item;
    Expr *value, *condition; // each may be NULL
} Field;

typedef LIST(Field) Fields;

typedef enum { DECLARES_LIMIT, DECLARES_REMEDY, DECLARES_VIEW, DECLARATION_KINDS } DeclarationKind;

typedef struct {
    const char *name;
    Expr *when; // the condition under which it applies, or NULL
    Fields fields;
    // Of a limit.
    Expr *need, *met, *gap; // a comparison; the last two may be NULL
    double rank, margin;
    bool is_ceiling, is_authors;
    // Of a remedy.
    Axis axis;
    bool is_drastic, is_for_jobs;
} Declaration;

typedef LIST(const Declaration *) Declarations;

typedef struct Library {
    Arena *arena;
    LIST(Definition *) definitions;
    Map definitions_by_name, own_by_name;
    Map functions;                             // that the formulas define
    Definitions constrained, caveated, titles; // those with constraints, with caveats, and with a preset's title
    Declarations declarations[DECLARATION_KINDS];
    Presets presets;
    Map presets_by_key;  // see preset_key
    Strings preset_lets; // the names that a project's presets define
    bool has_project_presets;
    Diagnostics faults; // of the built-in files; the tests keep it empty
} Library;

// Each gives NULL when there is no such name.
const Definition *library_find(const Library *library, const char *name);
const Declaration *library_view(const Library *library, const char *name);

// One that nothing has been said of yet.
Definition definition_blank(void);
// Whether its values are in any currency. Expressions that read it are then typed when they are evaluated.
bool definition_is_money(const Definition *definition);
bool definition_takes(const Definition *definition, Type type);
// "GB/s", "text", "boolean"; "" for a plain number.
const char *definition_unit(Arena *arena, const Definition *definition);
// "above 0", "a whole number, at least 1"; NULL when anything goes.
const char *definition_describe_range(Arena *arena, const Definition *definition);
// The one of the name's options that the text spells in any letter case, or NULL.
const char *definition_option(const Definition *definition, const char *text);
const Diagnostic *definition_refuse_type(Arena *arena, const Definition *definition, Span span, Type found);

static inline size_t definition_partner_slot(const Definition *definition, size_t slot) {
    return definition && definition->partner ? definition->partner->slot : slot;
}

// `alternative` counts from 1, and 0 stands for the definition's own formula.
static inline const Expr *definition_formula(const Definition *definition, size_t alternative) {
    return alternative ? definition->alternatives.items[alternative - 1].formula : definition->formula;
}
