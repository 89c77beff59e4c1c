// Splits scenario text into tokens, accepting the typographic forms that people paste.
#include "core/language/scanner.h"

#define OPENING_QUOTE "“"
#define CLOSING_QUOTE "”"

// Longer spellings come before their prefixes.
static const struct {
    const char *spelling;
    TokenKind kind;
    Operation operation;
} symbols[] = {
    {"(", TOKEN_OPEN, 0},
    {")", TOKEN_CLOSE, 0},
    {",", TOKEN_COMMA, 0},
    {"==", TOKEN_OPERATOR, OP_EQUAL},
    {"=", TOKEN_ASSIGN, 0},
    {"×", TOKEN_OPERATOR, OP_MULTIPLY},
    {"/", TOKEN_OPERATOR, OP_DIVIDE},
    {"+", TOKEN_OPERATOR, OP_ADD},
    {"-", TOKEN_OPERATOR, OP_SUBTRACT},
    {"%", TOKEN_PERCENT, 0},
    {"..", TOKEN_RANGE, 0},
    {".", TOKEN_DOT, 0},
    {"**", TOKEN_OPERATOR, OP_POWER},
    {"*", TOKEN_OPERATOR, OP_MULTIPLY},
    {"^", TOKEN_OPERATOR, OP_POWER},
    {"!=", TOKEN_OPERATOR, OP_NOT_EQUAL},
    {"<=", TOKEN_OPERATOR, OP_LESS_OR_EQUAL},
    {">=", TOKEN_OPERATOR, OP_GREATER_OR_EQUAL},
    {"<", TOKEN_OPERATOR, OP_LESS},
    {">", TOKEN_OPERATOR, OP_GREATER},
    {"·", TOKEN_OPERATOR, OP_MULTIPLY},
    {"÷", TOKEN_OPERATOR, OP_DIVIDE},
    {"−", TOKEN_OPERATOR, OP_SUBTRACT},
    {"≠", TOKEN_OPERATOR, OP_NOT_EQUAL},
    {"≤", TOKEN_OPERATOR, OP_LESS_OR_EQUAL},
    {"≥", TOKEN_OPERATOR, OP_GREATER_OR_EQUAL},
};

static bool is_space(uint32_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F ||
           c == 0x3000 || c == 0xFEFF;
}

// Letters of any script, but not the blocks of punctuation and symbols.
static bool is_word_character(uint32_t c) {
    if (c < 0x80)
        return ascii_is_letter((char)c) || ascii_is_digit((char)c) || c == '_';
    return c == 0xB5 || (c >= 0xC0 && c < 0x2000 && c != 0xD7 && c != 0xF7) || (c >= 0x3040 && c < 0xD800);
}

static bool is_bare_character(uint32_t c) {
    return c && !is_space(c) && c != ',' && c != '#';
}

static bool is_bare_in_call(uint32_t c) {
    return is_bare_character(c) && c != ')';
}

static inline const char *skip_while(const char *at, bool (*test)(uint32_t)) {
    for (;;) {
        const char *next = at + 1;
        uint32_t codepoint = (unsigned char)*at;
        if (codepoint >= 0x80) {
            next = at;
            codepoint = text_next_codepoint(&next);
        }
        if (!test(codepoint))
            return at;
        at = next;
    }
}

static const char *skip_blanks(const char *at) {
    while (*at == ' ')
        at++;
    // Most tokens follow plain spaces, and open with a printable ASCII character.
    if (*at > '#' && (unsigned char)*at < 0x80)
        return at;
    for (at = skip_while(at, is_space); *at == '#'; at = skip_while(at, is_space))
        at += strcspn(at, "\n");
    return at;
}

// Most words are nothing else.
static const char *skip_lower_case(const char *at) {
    while (*at >= '_' && *at <= 'z' && *at != '`')
        at++;
    return at;
}

static const char *skip_digits(const char *at) {
    while (ascii_is_digit(*at) || (*at == '_' && ascii_is_digit(at[1])))
        at++;
    return at;
}

static const char *skip_number(const char *at) {
    at = skip_digits(at);
    if (*at == '.' && ascii_is_digit(at[1]))
        at = skip_digits(at + 1);
    if (ascii_lower(*at) != 'e')
        return at;
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    return ascii_is_digit(*exponent) ? skip_digits(exponent) : at;
}

// The end of the string that opens at `at`, or NULL if it is not closed.
static const char *skip_string(const char *at) {
    bool is_curly = *at != '"';
    for (at += is_curly ? strlen(OPENING_QUOTE) : 1; *(at += strcspn(at, "\"\\" CLOSING_QUOTE)); at++) {
        if (*at == '"')
            return at + 1;
        if (is_curly && text_starts_with(at, CLOSING_QUOTE))
            return at + strlen(CLOSING_QUOTE);
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
    }
    return NULL;
}

static const char *scan_symbol(const char *at, Token *token) {
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (*at == *symbols[i].spelling && text_starts_with(at, symbols[i].spelling)) {
            token->kind = symbols[i].kind;
            token->operation = symbols[i].operation;
            return at + strlen(symbols[i].spelling);
        }
    token->kind = TOKEN_OTHER;
    text_next_codepoint(&at);
    return at;
}

static Token scan(const char *text, size_t from) {
    const char *at = skip_blanks(text + from), *end;
    Token token = {.start = (size_t)(at - text), .is_spaced = at != text + from};
    if (!*at) {
        token = (Token){.kind = TOKEN_END, .start = from};
        end = text + from;
    } else if (ascii_is_digit(*at) || (*at == '.' && ascii_is_digit(at[1]))) {
        token.kind = TOKEN_NUMBER;
        end = skip_number(at);
    } else if ((end = skip_while(skip_lower_case(at), is_word_character)) != at) {
        token.kind = TOKEN_WORD;
    } else if ((*at == '"' || text_starts_with(at, OPENING_QUOTE)) && (end = skip_string(at))) {
        token.kind = TOKEN_STRING;
    } else {
        end = scan_symbol(at, &token);
    }
    token.end = (size_t)(end - text);
    return token;
}

Scanner scanner_new(Arena *arena, Snippet snippet) {
    return (Scanner){.arena = arena, .snippet = snippet, .token = scan(snippet.text, 0)};
}

Token scanner_peek(const Scanner *scanner) {
    return scanner->problem ? scanner->token : scan(scanner->snippet.text, scanner->token.end);
}

void scanner_advance(Scanner *scanner) {
    scanner->previous_end = scanner->token.end;
    scanner->token = scanner_peek(scanner);
}

Span token_span(const Scanner *scanner, Token token) {
    return snippet_span(scanner->snippet, token.start, token.end);
}

const char *token_text(const Scanner *scanner, Token token) {
    return text_copy(scanner->arena, scanner->snippet.text + token.start, token.end - token.start);
}

Span scanner_span_from(const Scanner *scanner, size_t start) {
    return snippet_span(scanner->snippet, start, scanner->previous_end > start ? scanner->previous_end : start);
}

bool scanner_is_at_plus_minus(const Scanner *scanner) {
    const char *at = scanner->snippet.text + scanner->token.start;
    return scanner->token.kind != TOKEN_END &&
           (text_starts_with(at, "±") || text_starts_with(at, "+-") || text_starts_with(at, "+/-"));
}

bool scanner_accept(Scanner *scanner, TokenKind kind) {
    if (scanner->token.kind != kind)
        return false;
    scanner_advance(scanner);
    return true;
}

void scanner_fail(Scanner *scanner, Span span, const char *hint, const char *format, ...) {
    if (scanner->problem)
        return;
    va_list arguments;
    va_start(arguments, format);
    scanner->problem = problem_newv(scanner->arena, span, hint, format, arguments);
    va_end(arguments);
    scanner->token.kind = TOKEN_END;
}

void scanner_fail_expected(Scanner *scanner, const char *what, const char *hint) {
    Token token = scanner->token;
    const char *found = token_text(scanner, token);
    if (token.kind == TOKEN_OTHER && (*found == '"' || text_equal(found, OPENING_QUOTE)))
        scanner_fail(scanner, token_span(scanner, token), "end it with `\"` on the same line",
                     "this text is not closed");
    else if (token.kind == TOKEN_END)
        scanner_fail(scanner, token_span(scanner, token), hint, "expected %s, but nothing follows", what);
    else
        scanner_fail(scanner, token_span(scanner, token), hint, "expected %s, but found `%s`", what, found);
}

void scanner_expect(Scanner *scanner, TokenKind kind, const char *what, const char *hint) {
    if (!scanner_accept(scanner, kind))
        scanner_fail_expected(scanner, what, hint);
}

void scanner_expect_word(Scanner *scanner, const char *word, const char *hint) {
    if (!scanner_accept_word(scanner, word))
        scanner_fail_expected(scanner, text_format(scanner->arena, "`%s`", word), hint);
}

Word scanner_take_name(Scanner *scanner, const char *what, const char *hint) {
    Word word = {token_text(scanner, scanner->token), token_span(scanner, scanner->token)};
    scanner_expect(scanner, TOKEN_WORD, what, hint);
    return word;
}

const char *scanner_take_string(Scanner *scanner, const char *hint) {
    Token token = scanner->token;
    scanner_expect(scanner, TOKEN_STRING, "text in double quotes", hint);
    if (token.kind != TOKEN_STRING)
        return "";
    const char *at = scanner->snippet.text + token.start, *end = scanner->snippet.text + token.end;
    at += *at == '"' ? 1 : strlen(OPENING_QUOTE);
    end -= end[-1] == '"' ? 1 : strlen(CLOSING_QUOTE);
    if (!memchr(at, '\\', (size_t)(end - at)))
        return text_copy(scanner->arena, at, (size_t)(end - at));
    char *text = arena_reserve(scanner->arena, (size_t)(end - at) + 1), *out = text;
    for (; at < end; at++) {
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
        *out++ = *at;
    }
    *out = '\0';
    return text;
}

Word scanner_take_bare(Scanner *scanner, const char *what, const char *hint) {
    Token *token = &scanner->token;
    if (token->kind != TOKEN_END && token->kind != TOKEN_COMMA && token->kind != TOKEN_CLOSE &&
        token->kind != TOKEN_STRING) {
        token->kind = TOKEN_WORD;
        const char *text = scanner->snippet.text;
        token->end =
            (size_t)(skip_while(text + token->start, scanner->open_calls ? is_bare_in_call : is_bare_character) - text);
    }
    return scanner_take_name(scanner, what, hint);
}
