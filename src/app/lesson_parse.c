/* From Markdown to pages. */
#include "lesson.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <cmark.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static cmark_node_type type_of(cmark_node *node)
{
    return cmark_node_get_type(node);
}

/* R Markdown writes the language in braces. */
static bool is_set_up(cmark_node *node)
{
    if (type_of(node) != CMARK_NODE_CODE_BLOCK)
        return false;
    const char *info = cmark_node_get_fence_info(node);
    return !strncasecmp(info + strspn(info, "{."), "metastab", strlen("metastab"));
}

static bool is_comment(cmark_node *node)
{
    return (type_of(node) == CMARK_NODE_HTML_BLOCK || type_of(node) == CMARK_NODE_HTML_INLINE) &&
           !strncmp(cmark_node_get_literal(node), "<!--", 4);
}

static bool ends_page(cmark_node *node)
{
    return !node || type_of(node) == CMARK_NODE_HEADING ||
           type_of(node) == CMARK_NODE_THEMATIC_BREAK;
}

static void write_bullet(FILE *out, cmark_node *item, int *number)
{
    cmark_node *list = cmark_node_parent(item);
    if (!cmark_node_previous(item))
        *number = cmark_node_get_list_start(list);
    if (cmark_node_get_list_type(list) == CMARK_ORDERED_LIST)
        fprintf(out, "%d. ", (*number)++);
    else
        fputs("• ", out);
}

/* Each paragraph or item ends its row. */
static void write_plain(FILE *out, cmark_node *root)
{
    cmark_iter *iterator = cmark_iter_new(root);
    int number = 1;
    for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(iterator);
        const cmark_node_type type = type_of(node);
        const char *literal = cmark_node_get_literal(node);
        if (literal && !is_comment(node))
            for (const char *at = literal; *at; at++)
                fputc(*at == '\t' ? ' ' : *at, out);
        else if (type == CMARK_NODE_SOFTBREAK)
            fputc(' ', out);
        else if (type == CMARK_NODE_ITEM && event == CMARK_EVENT_ENTER)
            write_bullet(out, node, &number);
        else if (type == CMARK_NODE_LINEBREAK ||
                 (type == CMARK_NODE_PARAGRAPH && event == CMARK_EVENT_EXIT))
            fputc('\n', out);
    }
    cmark_iter_free(iterator);
}

static char *close_trimmed(TextBuffer *buffer)
{
    char *text = text_close(buffer);
    for (size_t end = strlen(text); end > 0 && text[end - 1] == '\n';)
        text[--end] = '\0';
    return text;
}

static char *plain_text(cmark_node *node)
{
    TextBuffer buffer;
    text_open(&buffer);
    if (node)
        write_plain(buffer.stream, node);
    return close_trimmed(&buffer);
}

/* The page's block quotes, or else its prose. */
static void read_words(cmark_node *first, bool quotes, char **plain, char **source)
{
    TextBuffer plain_buffer, source_buffer;
    text_open(&plain_buffer);
    text_open(&source_buffer);
    for (cmark_node *node = first; !ends_page(node); node = cmark_node_next(node)) {
        if ((type_of(node) == CMARK_NODE_BLOCK_QUOTE) != quotes || is_set_up(node) ||
            is_comment(node))
            continue;
        write_plain(plain_buffer.stream, node);
        char *markdown = cmark_render_commonmark(node, CMARK_OPT_DEFAULT, 0);
        fprintf(source_buffer.stream, "%s\n", markdown);
        free(markdown);
    }
    *plain = close_trimmed(&plain_buffer);
    *source = close_trimmed(&source_buffer);
}

static bool find_continue(void *found, const Line *line, Error *error)
{
    char plain[LINE_BYTES];
    if (text_plain(plain, sizeof plain, line->text, error) && !strcasecmp(plain, "continue"))
        *(bool *)found = true;
    return true;
}

static bool continues(const char *commands)
{
    bool found = false;
    Error unused;
    script_read(&(Script){"", commands, 1}, find_continue, &found, NULL, &unused);
    return found;
}

/* Blank lines stand for the prose, so that errors name the file's own lines. */
static bool read_commands(Page *page, cmark_node *first)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    bool any = false;
    int line = page->line;
    for (cmark_node *node = first; !ends_page(node); node = cmark_node_next(node)) {
        if (!is_set_up(node))
            continue;
        any = true;
        for (; line <= cmark_node_get_start_line(node); line++)
            fputc('\n', out);
        for (const char *at = cmark_node_get_literal(node); *at; at++) {
            fputc(*at, out);
            line += *at == '\n';
        }
    }
    page->commands = text_close(&buffer);
    return any;
}

static void add_page(Lesson *lesson, cmark_node *heading, cmark_node *opener, cmark_node *first)
{
    Page *page = &lesson->page[lesson->page_count++];
    const bool turned = lesson->page_count > 1 && type_of(opener) == CMARK_NODE_THEMATIC_BREAK;
    page->line = opener ? cmark_node_get_start_line(opener) : 1;
    page->scene = turned ? page[-1].scene : lesson->scene_count++;
    page->stage = turned ? page[-1].stage + 1 : 0;
    page->heading = plain_text(heading);
    read_words(first, false, &page->caption, &page->caption_source);
    read_words(first, true, &page->notes, &page->notes_source);
    const bool set_up = read_commands(page, first);
    page->fresh = lesson->page_count == 1 || (set_up && !turned && !continues(page->commands));
}

static cmark_node *page_end(cmark_node *first, bool *sets_up, bool *speaks)
{
    *sets_up = *speaks = false;
    for (; !ends_page(first); first = cmark_node_next(first)) {
        *sets_up |= is_set_up(first);
        *speaks |= !is_comment(first);
    }
    return first;
}

/* The first heading names the lesson. Above deeper headings and without a block it is no scene,
 * and its prose is the summary. */
static bool is_title(const Lesson *lesson, cmark_node *heading, cmark_node *end, bool sets_up)
{
    return heading && lesson->page_count == 0 && !lesson->summary && !sets_up &&
           cmark_node_get_heading_level(end) > cmark_node_get_heading_level(heading);
}

static bool read_pages(Lesson *lesson, cmark_node *document, Error *error)
{
    cmark_node *heading = NULL, *opener = NULL, *first = cmark_node_first_child(document);
    for (;;) {
        bool sets_up, speaks;
        cmark_node *end = page_end(first, &sets_up, &speaks);
        if (lesson->page_count == MAX_PAGES)
            return error_refuse(error, "%.200s:%d: a lesson is limited to %d pages",
                                lesson->source.text, cmark_node_get_start_line(opener), MAX_PAGES);
        if (opener == heading && is_title(lesson, heading, end, sets_up)) {
            char *source;
            read_words(first, false, &lesson->summary, &source);
            free(source);
        } else if (heading ? speaks || opener == heading : sets_up) {
            add_page(lesson, heading, opener, first);
        }
        if (!end)
            return true;
        if (type_of(end) == CMARK_NODE_HEADING && !heading)
            lesson->title = plain_text(end);
        if (type_of(end) == CMARK_NODE_HEADING)
            heading = end;
        opener = end;
        first = cmark_node_next(end);
    }
}

static bool is_underlined(cmark_node *heading)
{
    return cmark_node_get_end_line(heading) > cmark_node_get_start_line(heading);
}

/* Finds the slips that Markdown would read as something else, and whether there is a block. */
static bool survey(const Lesson *lesson, cmark_node *document, bool *sets_up, Error *error)
{
    cmark_iter *iterator = cmark_iter_new(document);
    const char *slip = NULL;
    cmark_node *node = NULL;
    bool hashes = false;
    while (!slip && cmark_iter_next(iterator) != CMARK_EVENT_DONE) {
        node = cmark_iter_get_node(iterator);
        *sets_up |= is_set_up(node);
        if (is_set_up(node) && cmark_node_parent(node) != document)
            slip = "the block is inside a list or a quote; move it to the left margin";
        else if (type_of(node) == CMARK_NODE_HEADING && !is_underlined(node))
            hashes = true;
        else if (type_of(node) == CMARK_NODE_HEADING && hashes)
            slip = "the --- below turns this text into a heading; put a blank line before it";
    }
    cmark_iter_free(iterator);
    return !slip || error_refuse(error, "%.200s:%d: %s", lesson->source.text,
                                 cmark_node_get_start_line(node), slip);
}

static void make_bare(Lesson *lesson, const char *text)
{
    lesson->bare = true;
    add_page(lesson, NULL, NULL, NULL);
    free(lesson->page[0].commands);
    lesson->page[0].commands = text_copy(text);
}

/* Blanks the metadata that R Markdown and site generators put first. */
static char *without_front_matter(const char *text)
{
    char *copy = text_copy(text);
    const char *end = strncmp(copy, "---\n", 4) ? NULL : strstr(copy, "\n---\n");
    for (char *at = copy; end && at < end + 4; at++)
        if (*at != '\n')
            *at = ' ';
    return copy;
}

bool lesson_parse(Lesson *lesson, const char *text, Error *error)
{
    char *markdown = without_front_matter(text);
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    free(markdown);
    lesson->page = allocate(MAX_PAGES, sizeof *lesson->page);
    bool sets_up = false, read = survey(lesson, document, &sets_up, error);
    if (read && sets_up)
        read = read_pages(lesson, document, error);
    else if (read && (path_has_ending(lesson->source.text, ".md") || !text[strspn(text, " \t\n")]))
        read = error_refuse(error,
                            "%.200s:1: it sets up no scene; add a block that begins ```metastab",
                            lesson->source.text);
    else if (read)
        make_bare(lesson, text);
    cmark_node_free(document);
    if (!lesson->title)
        lesson->title = text_copy("");
    if (!lesson->summary)
        lesson->summary = text_copy("");
    return read;
}
