// A page's scenarios, and for each of their names the line that sets it.
#pragma once

#include "core/library/definition.h"
#include "core/sheet/script.h"

enum {
    BLOCK_LIMIT = 5000,
    LINE_LIMIT = 100000,     // in all of a page's blocks
    VIEW_LIMIT = 10000,      // likewise
    INHERITANCE_LIMIT = 200, // ancestors of a scenario, or presets that use presets
    JOB_LIMIT = 100,         // in one `run`
    PROBE_DEPTH_LIMIT = 16,  // sweeps and searches inside one another
    STEP_LIMIT = 100000000,  // operations for one page, and as many again for its remedies
    MEMORY_LIMIT_MIB = 512,  // for what a page computes
    TEXT_LIMIT_MIB = 64,     // for the text among that
    DATA_TABLE_LIMIT = 100,  // `data` lines on a page
    DATA_COLUMN_LIMIT = 256, // in one table
    OWN_NAME_LIMIT = 2000,   // that presets and tables define
    SUGGESTION_COST = 60,    // the steps that weighing one "did you mean" candidate counts for
    OUTPUT_COST = 60,        // and those that a table cell or the like counts for
};

typedef struct Scenario Scenario;
typedef struct Sheet Sheet;
typedef LIST(const Statement *) Statements;

// A preset as one page sees it.
typedef struct LoadedPreset {
    const Preset *preset;
    Presets used;
    Statements settings, caveats; // with those of the presets that it uses first
    const Statement **by_slot;    // of a kind that `lookup` reads often
    const Diagnostic *mistake;
    bool is_loading;
    bool is_unlisted; // `in all` leaves it out: it is hypothetical, or no product
    SlotSet compared; // the figures that a view showed beside those of other presets
} LoadedPreset;

// Settings lie in layers: each block's presets and then its lines, from the first ancestor down; then what comes from
// outside the page; then the changes that sweeps and searches make.
enum { LAYERS_PER_BLOCK = 2, LAYER_OF_OVERRIDES = 1000, LAYER_OF_PROBES = 2000 };

// What gives a name its value. Scenarios that inherit a line share its Setting.
typedef struct Setting {
    const Statement *statement; // NULL for a probe's change, which has a `value` instead
    const Value *value;
    size_t slot, layer;
    const Definition *definition; // NULL for an author's own name
    Scenario *owner;              // the block that holds the line or uses its preset
    LoadedPreset *loaded;         // the preset that the line comes from, or NULL
    Span blame;                   // the author's line: this one, or the `use` of a preset
    struct Setting *replaced;     // what was in force before
    enum { UNCHECKED, CHECKING, CHECKED } state;
    const Type *type; // of an author's own name
    bool is_read;     // something that the page shows was computed from it
} Setting;

// All the settings in force.
typedef struct {
    Setting **by_slot; // the built-in names, then the author's own. NULL where nothing is set
    const Preset *device, *model;
    bool has_pins;
} Settings;

// Those for whom values are computed. Each is a bit, so that making one export never changes another.
typedef enum { FOR_NOBODY = 0, FOR_PAGE = 1, FOR_FINDINGS = 2, FOR_BRIEF = 4 } Audience;

// How the values that are shown relied on a name.
typedef struct {
    unsigned audiences;
    unsigned audiences_elsewhere; // of what it is for another device, model or row
    const struct Cell *asked_for; // where the page names it, in a sentence or a view; or NULL
} Use;

struct Scenario {
    Sheet *sheet;
    const char *name, *title; // the title is the name unless the header gives one
    bool is_named;
    Span span; // of the header
    Header header;
    LIST(Statement *) statements, overrides;

    enum { UNRESOLVED, RESOLVING, RESOLVED } state;
    Scenario *parent;
    size_t ancestors;
    Settings settings;
    Settings written; // those without the settings from outside the page
    size_t slot_count;
    Map lets;            // the names that this block adds, each to its first Setting
    Map functions;       // those that this block defines
    LIST(Setting *) own; // what this block sets, itself or through presets, including what it then overrides
    LIST(struct ScenarioCaveat {
        const Statement *statement;
        PresetKind kind;
    }) caveats;
    Statements needs;
    LIST(Scenario *) jobs;
    bool runs_own_jobs;
    // A line of this block or an ancestor was not understood, so an input that is not set may be no further mistake.
    const Diagnostic *mistake;

    // Later stages fill these in.
    const Node *node; // the block's NODE_SCENARIO, or NULL
    struct Frame *frame;
    Use *uses;                       // by slot; NULL until the first
    SlotSet consulted;               // by the built-in formulas behind what the page shows
    Declarations limits;             // the built-in ones, and then its needs
    const struct Assessed *assessed; // see view_assess
    const RemedyList *remedies;
    const Verdict *verdict; // as the page shows it, or NULL
};

// A setting from outside the page, and a scenario that it is for.
typedef struct {
    const Statement *statement;
    Scenario *scenario;
    bool is_readers; // see Script.readers_settings
} Override;

struct Sheet {
    Arena *arena;
    const Library *library;
    Library *own_library; // the same, once the page has added names to it
    Diagnostics *diagnostics;
    Importer importer;
    Vocabulary vocabulary;

    LIST(Scenario *) scenarios; // in the order of their blocks; an empty one if the page has none
    Map scenarios_by_name;
    LIST(Override) overrides; // in the order in which they were given
    Map imports;              // each path to its Import
    Map imported_by_key;      // see preset_key
    Map ambiguous;            // the keys among those that a built-in preset has too, each to its message
    Map spelled;              // other spellings that were typed, each to its preset
    Presets imported;
    size_t preset_count;         // see Preset.index
    LIST(LoadedPreset *) loaded; // by Preset.index
    LIST(struct PresetLines *) unchecked;
    LIST(struct PresetSource {
        const char *path; // NULL for a project's preset
        Presets presets;
    }) sources; // of the presets in use that are not built in
    LIST(struct DataTable *) tables, preset_tables;
    Map tables_by_name;
    struct Reach *reach; // see names_in_reach
    SlotSet pinned;      // by any scenario
    bool omits_advice;   // it is only tried for mistakes, and the search for remedies and rankings makes none
    bool is_live;        // it has a control or a playground

    uint64_t steps, step_limit;
    uint64_t advice_steps; // those of the searches for remedies, which are not among the page's
    size_t memory_before, text_size;
    const Diagnostic *exhausted; // the limit that the page has passed
    size_t depth;                // of whatever recursion is under way

    // The state of evaluation.
    const struct Primitives *primitives;
    struct World *world;
    Arena *scratch[PROBE_DEPTH_LIMIT];
    size_t open_probes;
    size_t open_lines; // authors' formulas whose evaluation is under way
    struct Activity *activity;
    struct Remembered *aggregates;
    uint32_t visits;
    size_t crossings; // how often evaluation has gone from one scenario to another
};

// Reports a mistake, and returns it.
const Diagnostic *sheet_report(Sheet *sheet, const Diagnostic *problem);
// The same for one that may point nowhere, and then stands at `span`.
const Diagnostic *sheet_report_at(Sheet *sheet, const Diagnostic *problem, Span span);
// These count towards the page's limits. False once one is passed; Sheet.exhausted then says which.
bool sheet_charge(Sheet *sheet, size_t steps);
bool sheet_charge_text(Sheet *sheet, const char *text);
// Asks the importer for a file. If that fails, `mistake` receives the reason, which has been reported.
const Source *sheet_import(Sheet *sheet, ImportRequest *request, const Diagnostic **mistake);
// NULL after reporting that there is no such scenario.
Scenario *sheet_find_scenario(Sheet *sheet, Word name, const Diagnostic **problem);

// True for the scenario itself too.
bool scenario_descends_from(const Scenario *scenario, const Scenario *ancestor);

static inline bool setting_is_override(const Setting *setting) {
    return setting->layer >= LAYER_OF_OVERRIDES && setting->layer < LAYER_OF_PROBES;
}

// The preset's line that the setting is, or that it replaced; or NULL.
static inline const Setting *setting_of_preset(const Setting *setting) {
    while (setting && !setting->loaded)
        setting = setting->replaced;
    return setting;
}

static inline bool setting_is_built_in(const Setting *setting) {
    return setting->loaded && setting->loaded->preset->built_in;
}

// Whether a piece of work that may go on until `last_step` must stop. With 0, it never must.
static inline bool sheet_is_past(const Sheet *sheet, uint64_t last_step) {
    return last_step && sheet->steps > last_step;
}

static inline bool setting_is_from_preset(const Setting *setting, PresetKind kind) {
    return setting && setting->loaded && setting->loaded->preset->kind == kind;
}

// A pin is a line that sets a result.
static inline bool setting_is_pin(const Setting *setting) {
    return setting && setting->definition && !setting->definition->is_input && !setting->definition->is_lasting;
}
