// Parses the formula files, in which each entry opens at the left edge.
#include "core/library/formula_file.h"

static const char HINT[] = "docs/architecture.md describes the form of a built-in formula";

static PresetKind parse_preset_kind(Scanner *scanner) {
    PresetKind kind = 0;
    while (kind < PRESET_OTHER && !scanner_accept_word(scanner, preset_kind_word(kind)))
        kind++;
    if (kind == PRESET_OTHER)
        scanner_fail_expected(scanner, "a kind of preset", HINT);
    return kind;
}

static double parse_literal(Scanner *scanner) {
    const Expr *bound = parse_expression(scanner);
    if (bound->operation != OP_LITERAL)
        scanner_fail(scanner, bound->span, HINT, "this must be an amount");
    return scanner->problem ? 0 : bound->as.literal.quantity.number;
}

// bounds = ("above" | "from") amount ["to" amount]
static void parse_bounds(Scanner *scanner, Bounds *bounds) {
    if (!(bounds->excludes_low = scanner_accept_word(scanner, "above")))
        scanner_expect_word(scanner, "from", HINT);
    bounds->low = parse_literal(scanner);
    if (scanner_accept_word(scanner, "to"))
        bounds->high = parse_literal(scanner);
}

static void parse_partner(Library *library, Scanner *scanner, Definition *definition) {
    Word name = scanner_take_name(scanner, "a name", HINT);
    Definition *partner = map_get(&library->definitions_by_name, name.text);
    if (partner)
        partner->partner = definition;
    else
        scanner_fail(scanner, name.span, HINT, "`%s` must be defined above", name.text);
    definition->partner = partner;
}

static bool parse_flag(Scanner *scanner, Definition *definition) {
    const struct {
        const char *word;
        bool *flag;
    } flags[] = {{"whole", &definition->bounds.is_whole},
                 {"main", &definition->is_main},
                 {"derived", &definition->is_derived},
                 {"lasting", &definition->is_lasting},
                 {"internal", &definition->is_internal},
                 {"optional", &definition->is_optional},
                 {"rough", &definition->is_rough},
                 {"unlists", &definition->unlists},
                 {"stays_in_runs", &definition->stays_in_runs},
                 {"stays_in_servers", &definition->stays_in_servers}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (scanner_accept_word(scanner, flags[i].word))
            return *flags[i].flag = true;
    return false;
}

// constraint = expression (STRING | "else" expression)
static Remark parse_constraint(Scanner *scanner) {
    Remark constraint = {parse_expression(scanner)};
    if (scanner_accept_word(scanner, "else"))
        constraint.wording = parse_expression(scanner);
    else
        constraint.text = scanner_take_string(scanner, HINT);
    return constraint;
}

// caveat = ["pressing"] "caveat" (STRING | template) ["if" expression]
static Remark parse_caveat(Scanner *scanner) {
    Remark caveat = {.is_pressing = scanner_accept_word(scanner, "pressing")};
    scanner_expect_word(scanner, "caveat", HINT);
    Scanner before = *scanner;
    caveat.text = scanner_take_string(scanner, HINT);
    caveat.wording = strchr(caveat.text, '{') ? parse_expression(&before) : NULL;
    scanner->problem = scanner->problem ? scanner->problem : before.problem;
    caveat.condition = scanner_accept_word(scanner, "if") ? parse_expression(scanner) : NULL;
    return caveat;
}

static void parse_attribute(Library *library, Scanner *scanner, Definition *definition) {
    Arena *arena = library->arena;
    if (scanner_accept_word(scanner, "about")) {
        definition->about = scanner_take_string(scanner, HINT);
    } else if (scanner_accept_word(scanner, "range")) {
        parse_bounds(scanner, &definition->bounds);
    } else if (scanner_accept_word(scanner, "names")) {
        definition->names = parse_preset_kind(scanner);
    } else if (scanner_accept_word(scanner, "describes")) {
        definition->describes = parse_preset_kind(scanner);
    } else if (scanner_accept_word(scanner, "titles")) {
        definition->titles = parse_preset_kind(scanner);
        PUSH(arena, library->titles, definition);
    } else if (scanner_accept_word(scanner, "replaces")) {
        parse_partner(library, scanner, definition);
    } else if (scanner_accept_word(scanner, "instead")) {
        Expr *formula = parse_expression(scanner);
        scanner_expect_word(scanner, "if", HINT);
        PUSH(arena, definition->alternatives, (Alternative){formula, parse_expression(scanner)});
    } else if (scanner_accept_word(scanner, "assumes")) {
        definition->premise = parse_expression(scanner);
    } else if (scanner_accept_word(scanner, "error")) {
        definition->error_low = parse_expression(scanner);
        scanner_expect(scanner, TOKEN_RANGE, "`..`", HINT);
        definition->error_high = parse_expression(scanner);
    } else if (scanner_accept_word(scanner, "one")) {
        scanner_expect_word(scanner, "of", HINT);
        do
            PUSH(arena, definition->options, scanner_take_string(scanner, HINT));
        while (scanner_accept(scanner, TOKEN_COMMA));
    } else if (scanner_accept_word(scanner, "require")) {
        PUSH(arena, definition->constraints, parse_constraint(scanner));
    } else if (!parse_flag(scanner, definition)) {
        PUSH(arena, definition->caveats, parse_caveat(scanner));
    }
}

// kind = ["in" unit | "is" ("text" | "boolean")]
static void parse_kind(Scanner *scanner, Definition *definition) {
    if (scanner_accept_word(scanner, "is")) {
        definition->type.kind = scanner_accept_word(scanner, "text") ? TYPE_TEXT : TYPE_BOOLEAN;
        if (definition->type.kind == TYPE_BOOLEAN)
            scanner_expect_word(scanner, "boolean", HINT);
        return;
    }
    Quantity one = scanner_accept_word(scanner, "in") ? parse_unit(scanner) : (Quantity){0};
    definition->unit = one.unit;
    definition->unit.exact = false;
    definition->type = (Type){.kind = TYPE_NUMBER, .dimension = one.dimension};
}

static bool opens_entry(const Scanner *scanner) {
    size_t start = scanner->token.start;
    return scanner->problem || scanner->token.kind == TOKEN_END || scanner->snippet.text[start - 1] == '\n';
}

// definition = ("input" | "result") NAME STRING kind ["=" expression] {attribute}
static void parse_definition(Library *library, Scanner *scanner, const Definition *section) {
    Definition *definition = arena_copy(library->arena, section, sizeof *section);
    definition->slot = library->definitions.count;
    if (!(definition->is_input = scanner_accept_word(scanner, "input")))
        scanner_expect_word(scanner, "result", HINT);
    Word name = scanner_take_name(scanner, "a name", HINT);
    if (library_find(library, name.text))
        scanner_fail(scanner, name.span, HINT, "`%s` is defined twice", name.text);
    definition->name = name.text;
    definition->span = name.span;
    definition->label = scanner_take_string(scanner, HINT);
    parse_kind(scanner, definition);
    if (scanner_accept(scanner, TOKEN_ASSIGN))
        definition->formula = parse_expression(scanner);
    while (!opens_entry(scanner))
        parse_attribute(library, scanner, definition);
    PUSH(library->arena, library->definitions, definition);
    map_put(library->arena, &library->definitions_by_name, definition->name, definition);
    if (definition->caveats.count)
        PUSH(library->arena, library->caveated, definition);
    if (definition->constraints.count) {
        definition->constrained = NEW(library->arena, SlotSet);
        PUSH(library->arena, library->constrained, definition);
    }
}

// field = KEY ":" item ["=" expression] ["if" expression]
static Field parse_field(Scanner *scanner) {
    Field field = {.key = scanner_take_name(scanner, "a field", HINT).text};
    scanner_expect(scanner, TOKEN_OTHER, "`:`", HINT);
    field.item = parse_item(scanner);
    field.item.is_built_in = true;
    field.value = scanner_accept(scanner, TOKEN_ASSIGN) ? parse_expression(scanner) : NULL;
    field.condition = scanner_accept_word(scanner, "if") ? parse_expression(scanner) : NULL;
    return field;
}

// clause = ("when" | "need" | "met" | "gap") expression | ("rank" | "margin") amount | "ceiling" | "drastic"
//     | "for_jobs" | "over" axis | field
static void parse_clause(Scanner *scanner, Declaration *declaration) {
    if (scanner_accept_word(scanner, "when"))
        declaration->when = parse_expression(scanner);
    else if (scanner_accept_word(scanner, "need"))
        declaration->need = parse_expression(scanner);
    else if (scanner_accept_word(scanner, "met"))
        declaration->met = parse_expression(scanner);
    else if (scanner_accept_word(scanner, "gap"))
        declaration->gap = parse_expression(scanner);
    else if (scanner_accept_word(scanner, "rank"))
        declaration->rank = parse_literal(scanner);
    else if (scanner_accept_word(scanner, "margin"))
        declaration->margin = parse_literal(scanner);
    else if (scanner_accept_word(scanner, "ceiling"))
        declaration->is_ceiling = true;
    else if (scanner_accept_word(scanner, "drastic"))
        declaration->is_drastic = true;
    else if (scanner_accept_word(scanner, "for_jobs"))
        declaration->is_for_jobs = true;
    else if (scanner_accept_word(scanner, "over"))
        declaration->axis = parse_axis(scanner);
    else
        PUSH(scanner->arena, declaration->fields, parse_field(scanner));
}

// declaration = ("limit" | "remedy" | "view") STRING {clause}
static bool parse_declaration(Library *library, Scanner *scanner) {
    static const char *const words[DECLARATION_KINDS] = {"limit", "remedy", "view"};
    Span span = token_span(scanner, scanner->token);
    DeclarationKind kind = 0;
    while (kind < DECLARATION_KINDS && !scanner_accept_word(scanner, words[kind]))
        kind++;
    if (kind == DECLARATION_KINDS)
        return false;
    Declaration *declaration = NEW(library->arena, Declaration);
    declaration->name = scanner_take_string(scanner, HINT);
    while (!opens_entry(scanner))
        parse_clause(scanner, declaration);
    if (kind == DECLARES_LIMIT && !(declaration->need && operation_is_order(declaration->need->operation)))
        scanner_fail(scanner, span, HINT, "a limit must `need` a comparison");
    else if (kind == DECLARES_REMEDY && !declaration->axis.kind)
        scanner_fail(scanner, span, HINT, "a remedy must go `over` something");
    else
        PUSH(library->arena, library->declarations[kind], declaration);
    return true;
}

// file = {"include" STRING | "section" STRING {attribute} | "let" function | declaration | definition}
Strings formula_file_read(Library *library, const Source *source, Diagnostics *diagnostics) {
    Scanner scanner = scanner_new(library->arena, (Snippet){source->text, {source, 0, (uint32_t)source->size}});
    scanner.is_built_in = true;
    Definition section = definition_blank();
    Strings included = {0};
    while (!scanner.problem && scanner.token.kind != TOKEN_END) {
        if (scanner_accept_word(&scanner, "include")) {
            PUSH(library->arena, included, scanner_take_string(&scanner, HINT));
        } else if (scanner_accept_word(&scanner, "section")) {
            section = definition_blank();
            section.section = scanner_take_string(&scanner, HINT);
            while (!opens_entry(&scanner))
                parse_attribute(library, &scanner, &section);
        } else if (scanner_accept_word(&scanner, "let")) {
            Function *function = parse_function(&scanner);
            function->mistake = scanner.problem;
            map_put(library->arena, &library->functions, function->name.text, function);
        } else if (!parse_declaration(library, &scanner)) {
            parse_definition(library, &scanner, &section);
        }
    }
    if (scanner.problem)
        diagnose(diagnostics, *scanner.problem);
    return included;
}
