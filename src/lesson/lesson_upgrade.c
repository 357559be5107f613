/* Version 0.1.0 saved a scene's words through cmark, which escaped the punctuation in their TeX. */
#include "lesson_slips.h"

#include <stdlib.h>
#include <string.h>

#define ESCAPED_BY_CMARK "\\`*_[]<>#&!-+=."
#define FIRST_COMMANDS "format 1\nmodel = "

static bool is_type(cmark_node *node, cmark_node_type type)
{
    return cmark_node_get_type(node) == type;
}

/* It wrote a heading of the first level, the caption, the whole scene in a block, and the notes. */
static bool heads_saved_scene(cmark_node *node)
{
    if (cmark_node_get_heading_level(node) != 1)
        return false;
    do
        node = cmark_node_next(node);
    while (is_type(node, CMARK_NODE_PARAGRAPH) || is_type(node, CMARK_NODE_LIST) ||
           (is_type(node, CMARK_NODE_CODE_BLOCK) && !lesson_is_set_up(node)));
    const char *commands = lesson_is_set_up(node) ? cmark_node_get_literal(node) : "";
    do
        node = cmark_node_next(node);
    while (is_type(node, CMARK_NODE_BLOCK_QUOTE));
    return !strncmp(commands, FIRST_COMMANDS, strlen(FIRST_COMMANDS)) &&
           strstr(commands, "\npanels ") && strstr(commands, "\nfocus ") &&
           (!node || is_type(node, CMARK_NODE_HEADING));
}

static bool is_escaped_tex(const char *at, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (at[i] == '\\' && !strchr(ESCAPED_BY_CMARK, at[++i]))
            return false;
    return length > 2 && strchr("$\\", *at);
}

static void write_unescaped(FILE *out, Slice paragraph)
{
    char *typed = slice_copy(paragraph);
    for (const char *at = typed; *at;) {
        const char *end = at + markdown_token(at);
        for (const bool escaped = is_escaped_tex(at, (size_t)(end - at)); at < end; at++) {
            at += escaped && *at == '\\';
            fputc(*at, out);
        }
    }
    free(typed);
}

char *lesson_upgrade(const char *text)
{
    if (!strstr(text, FIRST_COMMANDS))
        return text_copy(text);
    Markdown markdown;
    markdown_read(&markdown, text);
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    cmark_iter *iterator = cmark_iter_new(markdown.document);
    bool saved = false;
    for (cmark_node *node; (node = markdown_next_leaf(iterator));) {
        if (is_type(node, CMARK_NODE_HEADING) && cmark_node_parent(node) == markdown.document)
            saved = heads_saved_scene(node);
        if (!saved || !is_type(node, CMARK_NODE_PARAGRAPH))
            continue;
        const Slice paragraph = markdown_lines(&markdown, markdown_start(&markdown, node),
                                               cmark_node_get_end_line(node) + 1);
        if (paragraph.length == 0 || paragraph.start < text)
            continue;
        fwrite(text, 1, (size_t)(paragraph.start - text), out);
        write_unescaped(out, paragraph);
        text = paragraph.start + paragraph.length;
    }
    fputs(text, out);
    cmark_iter_free(iterator);
    markdown_release(&markdown);
    return text_close(&buffer);
}
