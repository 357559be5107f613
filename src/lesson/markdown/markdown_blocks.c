/* Paragraphs, lists and code as rows of text. */
#include "metastab/lesson/markdown.h"

#include "metastab/base/numbers.h"
#include "metastab/draw/canvas.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_INDENT = 40 };

typedef struct {
    FILE *out;
    const Markdown *markdown;
    int indent;
    bool row_begun; /* by a bullet */
} BlockWriter;

static void write_row_part(BlockWriter *writer, const char *text, size_t length)
{
    if (!writer->row_begun)
        fprintf(writer->out, "%*s", int_min(writer->indent, DEEPEST_INDENT), "");
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\t')
            fputs("    ", writer->out);
        else
            fputc(text[i], writer->out);
    writer->row_begun = true;
}

static void end_row(BlockWriter *writer)
{
    if (writer->row_begun)
        fputc('\n', writer->out);
    writer->row_begun = false;
}

/* Frees the text. */
static void write_rows(BlockWriter *writer, char *text)
{
    for (const char *row = text; *row; row = next_line(row)) {
        write_row_part(writer, row, strcspn(row, "\n"));
        end_row(writer);
    }
    free(text);
}

static void write_paragraph(BlockWriter *writer, char *typed)
{
    for (char *table; (table = markdown_find_table(typed));) {
        if (table > typed) {
            table[-1] = '\0';
            write_rows(writer, markdown_plain(typed, writer->markdown));
        }
        TextBuffer buffer;
        typed = markdown_write_table(text_open(&buffer), table, writer->markdown);
        write_rows(writer, text_close(&buffer));
    }
    write_rows(writer, markdown_plain(typed, writer->markdown));
}

/* An item or an inner quote, whose text hangs under its mark. A list's start counts its items. */
static void pass_container(BlockWriter *writer, cmark_node *node, bool entering)
{
    cmark_node *list = cmark_node_parent(node);
    const bool item = cmark_node_get_type(node) == CMARK_NODE_ITEM;
    const bool numbered = item && cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    char mark[16];
    if (numbered)
        snprintf(mark, sizeof mark, "%d%c ", cmark_node_get_list_start(list),
                 cmark_node_get_list_delim(list) == CMARK_PAREN_DELIM ? ')' : '.');
    else
        snprintf(mark, sizeof mark, "%s ", item ? "•" : ">");
    if (entering)
        write_row_part(writer, mark, strlen(mark));
    else
        end_row(writer);
    writer->indent += entering ? text_columns(mark) : -text_columns(mark);
    if (numbered && !entering)
        cmark_node_set_list_start(list, cmark_node_get_list_start(list) + 1);
}

static void write_leaf(BlockWriter *writer, cmark_node *node)
{
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING ||
        type == CMARK_NODE_HTML_BLOCK) {
        char *typed = markdown_typed(node);
        write_paragraph(writer, typed);
        free(typed);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
        write_rows(writer, markdown_typed(node));
    } else if (type == CMARK_NODE_THEMATIC_BREAK) {
        write_rows(writer, text_copy("───"));
    }
}

void markdown_write_block(FILE *out, cmark_node *block, const Markdown *markdown)
{
    BlockWriter writer = {out, markdown, 0, false};
    cmark_iter *iterator = cmark_iter_new(block);
    for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(iterator);
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_ITEM || (type == CMARK_NODE_BLOCK_QUOTE && node != block))
            pass_container(&writer, node, event == CMARK_EVENT_ENTER);
        else if (event == CMARK_EVENT_ENTER)
            write_leaf(&writer, node);
    }
    cmark_iter_free(iterator);
}
