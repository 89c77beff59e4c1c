// Builds paragraphs, lists and rows from finished words.
#include "core/views/prose.h"

// The length of the web address that starts here, without the punctuation of the sentence around it; or 0.
static size_t address_length(const char *text) {
    if (*text != 'h' || (!text_starts_with(text, "https://") && !text_starts_with(text, "http://")))
        return 0;
    size_t size = strcspn(text, " \t\"<>`");
    while (strchr(".,;:", text[size - 1]) || (text[size - 1] == ')' && !memchr(text, '(', size)))
        size--;
    return size;
}

static void add_part(Arena *arena, Node *parent, NodeKind kind, const char *start, size_t size) {
    if (!size)
        return;
    const char *text = text_copy(arena, start, size);
    Node *node = node_add_text(arena, parent, kind, text);
    if (kind == NODE_LINK) {
        node->as.link = NEW(arena, Link);
        node->as.link->url = text;
    }
}

void prose_add(Arena *arena, Node *parent, const char *text) {
    const char *plain = text, *at = text;
    while (*at) {
        const char *closing = *at == '`' ? strchr(at + 1, '`') : NULL;
        size_t address = address_length(at);
        if (!closing && !address) {
            at++;
            continue;
        }
        add_part(arena, parent, NODE_TEXT, plain, (size_t)(at - plain));
        if (closing)
            add_part(arena, parent, NODE_CODE, at + 1, (size_t)(closing - at - 1));
        else
            add_part(arena, parent, NODE_LINK, at, address);
        plain = at = closing ? closing + 1 : at + address;
    }
    add_part(arena, parent, NODE_TEXT, plain, (size_t)(at - plain));
}

const char *prose_plain(Arena *arena, const char *text) {
    Node paragraph = {NODE_PARAGRAPH};
    Buffer out = {.arena = arena};
    prose_add(arena, &paragraph, text);
    node_plain_text(&out, &paragraph);
    return buffer_text(&out);
}

void prose_add_list(Arena *arena, Node *parent, const Strings *texts, bool is_numbered) {
    if (!texts->count)
        return;
    Node *list = node_add(arena, parent, NODE_LIST);
    list->as.list.ordered = is_numbered;
    list->as.list.tight = true;
    list->as.list.start = 1;
    FOR_EACH (const char *, text, *texts)
        prose_add(arena, node_add(arena, node_add(arena, list, NODE_ITEM), NODE_PARAGRAPH), *text);
}

void prose_add_sentences(Arena *arena, Node *parent, const Strings *sentences) {
    Node *paragraph = sentences->count ? node_add(arena, parent, NODE_PARAGRAPH) : NULL;
    for (size_t i = 0; i < sentences->count; i++)
        prose_add(arena, paragraph, text_format(arena, "%s%s", i ? " " : "", sentences->items[i]));
}

const char *prose_capitalise(Arena *arena, const char *text) {
    char *copy = arena_copy(arena, text, strlen(text) + 1);
    copy[0] = ascii_upper(copy[0]);
    return copy;
}

Node *prose_add_row(Arena *arena, Node *table, const char *columns, ...) {
    Node *row = node_add(arena, table, NODE_ROW);
    va_list texts;
    va_start(texts, columns);
    for (; *columns; columns++)
        node_add_cell(arena, row, *columns == 'r' ? ALIGN_RIGHT : ALIGN_LEFT, va_arg(texts, const char *));
    va_end(texts);
    return row;
}
