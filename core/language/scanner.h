// Reads a snippet one token at a time. After the first mistake it gives only TOKEN_END, so that a parser unwinds
// without checking at every step.
#pragma once

#include "core/language/expression.h"
#include "core/language/vocabulary.h"

typedef enum {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_WORD,
    TOKEN_STRING,
    TOKEN_OPERATOR, // see Token.operation
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_COMMA,
    TOKEN_DOT,
    TOKEN_RANGE,
    TOKEN_ASSIGN,
    TOKEN_PERCENT,
    TOKEN_OTHER,
} TokenKind;

typedef struct {
    TokenKind kind;
    Operation operation;
    size_t start, end;
    bool is_spaced; // white space comes before it
} Token;

typedef struct {
    Arena *arena;
    Snippet snippet;
    Token token;         // the next one to be taken
    size_t previous_end; // of the last one taken
    const Diagnostic *problem;
    bool is_built_in;             // the text is a formula file, where any word may follow a number
    const Vocabulary *vocabulary; // of the page, or NULL
    bool stops_at_plus_minus;     // `+-` outside brackets ends the expression
    int depth, open_calls, open_brackets;
} Scanner;

// A word as written, such as the name of a preset or scenario.
typedef struct {
    const char *text;
    Span span;
} Word;

typedef LIST(Word) Words;

Scanner scanner_new(Arena *arena, Snippet snippet);
void scanner_advance(Scanner *scanner);
// The token after the next one.
Token scanner_peek(const Scanner *scanner);

Span token_span(const Scanner *scanner, Token token);
const char *token_text(const Scanner *scanner, Token token);

// Inlined, since a word is tried against many, and most differ in their length.
static inline bool token_is_word(const Scanner *scanner, Token token, const char *word) {
    return token.kind == TOKEN_WORD && token.end - token.start == strlen(word) &&
           memcmp(scanner->snippet.text + token.start, word, strlen(word)) == 0;
}

static inline bool token_is_operator(Token token, Operation operation) {
    return token.kind == TOKEN_OPERATOR && token.operation == operation;
}

// From `start` to the end of the last token taken.
Span scanner_span_from(const Scanner *scanner, size_t start);

// Whether `±`, `+-` or `+/-` comes next.
bool scanner_is_at_plus_minus(const Scanner *scanner);

// Each takes the next token if it is the one named.
bool scanner_accept(Scanner *scanner, TokenKind kind);

static inline bool scanner_accept_word(Scanner *scanner, const char *word) {
    return token_is_word(scanner, scanner->token, word) && scanner_accept(scanner, TOKEN_WORD);
}

// Each takes what it names, or fails with the hint.
void scanner_expect(Scanner *scanner, TokenKind kind, const char *what, const char *hint);
void scanner_expect_word(Scanner *scanner, const char *word, const char *hint);
Word scanner_take_name(Scanner *scanner, const char *what, const char *hint);
const char *scanner_take_string(Scanner *scanner, const char *hint);
// Everything up to white space or a comma, as in `use llama-3.1-8b`.
Word scanner_take_bare(Scanner *scanner, const char *what, const char *hint);

PRINTF_LIKE(4) void scanner_fail(Scanner *scanner, Span span, const char *hint, const char *format, ...);
// "expected WHAT, but found ..." at the next token.
void scanner_fail_expected(Scanner *scanner, const char *what, const char *hint);
