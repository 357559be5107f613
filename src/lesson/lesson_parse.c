/* From Markdown to pages. */
#include "metastab/lesson/lesson.h"

#include "metastab/base/system.h"

#include "lesson_slips.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static cmark_node *page_end(cmark_node *node)
{
    while (page_part(node) != PART_PAGE_END)
        node = cmark_node_next(node);
    return node;
}

static char *close_trimmed(TextBuffer *buffer)
{
    char *text = text_close(buffer);
    for (size_t end = strlen(text); end > 0 && text[end - 1] == '\n';)
        text[--end] = '\0';
    return text;
}

/* The prose, or the notes, from one block up to another. */
static Prose read_words(cmark_node *first, const cmark_node *end, PagePart part,
                        const Markdown *markdown)
{
    TextBuffer plain, source;
    text_open(&plain);
    text_open(&source);
    for (cmark_node *node = first; node != end; node = cmark_node_next(node)) {
        if (page_part(node) != part)
            continue;
        const int start = markdown_start(markdown, node);
        markdown_write_block(plain.stream, node, markdown);
        while (page_part(cmark_node_next(node)) == part)
            markdown_write_block(plain.stream, node = cmark_node_next(node), markdown);
        const Slice lines =
            markdown_lines(markdown, start, markdown_start(markdown, cmark_node_next(node)));
        fwrite(lines.start, 1, lines.length, source.stream);
        /* In a handout more follows. */
        const Slice fence = markdown_open_fence(markdown, node);
        if (fence.length)
            fprintf(source.stream, "\n%.*s", (int)fence.length, fence.start);
        fputs("\n\n", source.stream);
    }
    return (Prose){close_trimmed(&plain), close_trimmed(&source)};
}

static Prose read_heading(const Markdown *markdown, cmark_node *heading)
{
    if (!heading)
        return (Prose){text_copy(""), text_copy("")};
    char *typed = markdown_typed(heading);
    for (char *newline = typed; (newline = strchr(newline, '\n'));)
        *newline = ' ';
    Prose words = {markdown_plain(typed, markdown), typed};
    const char *line = markdown->line[markdown_start(markdown, heading)];
    line += strspn(line, " ");
    line += strspn(line, "#");
    if (!markdown_is_underlined(heading) && *line == ' ') {
        free(typed);
        words.source = slice_copy((Slice){line + 1, strcspn(line + 1, "\n")});
    }
    return words;
}

static bool continues(const char *commands)
{
    bool found = false;
    for (; !found && *commands; commands = next_line(commands)) {
        char plain[32], *line = script_line_copy(commands);
        found =
            text_plain(plain, sizeof plain, line, &(Error){0}) && !strcasecmp(plain, "continue");
        free(line);
    }
    return found;
}

/* Blank lines stand for the prose, so that errors name the file's own lines. */
static char *read_commands(cmark_node *first, int line)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    for (cmark_node *node = first; page_part(node) != PART_PAGE_END; node = cmark_node_next(node)) {
        if (page_part(node) != PART_SET_UP)
            continue;
        for (; line <= cmark_node_get_start_line(node); line++)
            fputc('\n', out);
        char *commands = markdown_typed(node);
        fputs(commands, out);
        for (const char *at = commands; *at; at++)
            line += *at == '\n';
        free(commands);
    }
    return text_close(&buffer);
}

static void add_page(Lesson *lesson, const Markdown *markdown, cmark_node *heading,
                     cmark_node *opener, cmark_node *first)
{
    LessonPage *page = &lesson->page[lesson->page_count++];
    const bool turned =
        lesson->page_count > 1 && cmark_node_get_type(opener) == CMARK_NODE_THEMATIC_BREAK;
    page->line = opener ? cmark_node_get_start_line(opener) : 1;
    page->scene = turned ? page[-1].scene : lesson->scene_count++;
    page->stage = turned ? page[-1].stage + 1 : 0;
    page->commands = read_commands(first, page->line);
    page->fresh = lesson->page_count == 1 ||
                  (!turned && page_has(first, PART_SET_UP) && !continues(page->commands));
    page->definitions = lesson->definitions;
    page->heading = read_heading(markdown, heading);
    page->caption = read_words(first, page_end(first), PART_PROSE, markdown);
    page->notes = read_words(first, page_end(first), PART_NOTE, markdown);
}

static cmark_node *first_of(cmark_node *node, bool (*is_wanted)(cmark_node *node))
{
    while (node && !is_wanted(node))
        node = cmark_node_next(node);
    return node;
}

static bool is_heading(cmark_node *node)
{
    return cmark_node_get_type(node) == CMARK_NODE_HEADING;
}

/* The heading with which the pages begin, or NULL for the top. What stands above the first heading
 * is no page, unless it has a block; nor is that heading, if it has none and a deeper one follows.
 */
static cmark_node *first_opener(const Markdown *markdown, cmark_node *title, cmark_node *set_up)
{
    if (markdown_start(markdown, set_up) < markdown_start(markdown, title))
        return NULL;
    cmark_node *first = cmark_node_next(title), *end = page_end(first);
    const bool above = cmark_node_get_heading_level(end) > cmark_node_get_heading_level(title);
    return above && !page_has(first, PART_SET_UP) ? end : title;
}

static bool read_pages(Lesson *lesson, const Markdown *markdown, cmark_node *opener, Error *error)
{
    for (cmark_node *heading = opener;;) {
        cmark_node *first =
            opener ? cmark_node_next(opener) : cmark_node_first_child(markdown->document);
        cmark_node *end = page_end(first);
        const bool wanted = is_heading(opener) || page_has(first, PART_SET_UP) ||
                            page_has(first, PART_PROSE) || page_has(first, PART_NOTE);
        if (wanted && lesson->page_count == MAX_PAGES)
            return error_refuse(error, "%.200s:%d: a lesson is limited to %d pages",
                                lesson->source.text, cmark_node_get_start_line(opener), MAX_PAGES);
        if (wanted)
            add_page(lesson, markdown, heading, opener, first);
        if (!end)
            return true;
        if (is_heading(end))
            heading = end;
        opener = end;
    }
}

static void make_bare(Lesson *lesson, const Markdown *markdown, const char *text)
{
    lesson->bare = true;
    add_page(lesson, markdown, NULL, NULL, NULL);
    free(lesson->page[0].commands);
    lesson->page[0].commands = text_copy(text);
}

static bool read_lesson(Lesson *lesson, const char *text, Error *error)
{
    char *upgraded = lesson_upgrade(text);
    Markdown markdown;
    markdown_read(&markdown, upgraded);
    lesson->definitions =
        allocate((size_t)markdown.definition_count + 1, sizeof *lesson->definitions);
    for (int i = 0; i < markdown.definition_count; i++)
        lesson->definitions[i] = slice_copy(markdown.definition[i]);
    cmark_node *first = cmark_node_first_child(markdown.document);
    cmark_node *set_up = first_of(first, lesson_is_set_up), *title = first_of(first, is_heading);
    lesson->title = read_heading(&markdown, set_up ? title : NULL);
    lesson->front_matter = slice_copy(markdown_lines(&markdown, 1, markdown.first_line));
    cmark_node *opener = set_up ? first_opener(&markdown, title, set_up) : NULL;
    lesson->summary = read_words(opener ? first : NULL, opener, PART_PROSE, &markdown);
    lesson->notes = read_words(opener ? first : NULL, opener, PART_NOTE, &markdown);
    bool read = lesson_check_slips(lesson, &markdown, error);
    if (read && set_up)
        read = read_pages(lesson, &markdown, opener, error);
    else if (read && (path_has_ending(lesson->source.text, ".md") || !text[strspn(text, " \t\n")]))
        read = error_refuse(error,
                            "%.200s:1: it sets up no scene; add a block that begins ```metastab",
                            lesson->source.text);
    else if (read)
        make_bare(lesson, &markdown, text);
    markdown_release(&markdown);
    free(upgraded);
    return read;
}

Lesson *lesson_parse(const char *source, const char *text, Error *error)
{
    Lesson *lesson = allocate(1, sizeof *lesson);
    snprintf(lesson->source.text, sizeof lesson->source.text, "%s", source);
    lesson->built_in = NOT_BUILT_IN;
    if (read_lesson(lesson, text, error))
        return lesson;
    lesson_free(lesson);
    return NULL;
}

static void free_prose(Prose prose)
{
    free(prose.plain);
    free(prose.source);
}

void lesson_free(Lesson *lesson)
{
    if (!lesson)
        return;
    for (const LessonPage *page = lesson->page; page < lesson->page + lesson->page_count; page++) {
        free_prose(page->heading);
        free_prose(page->caption);
        free_prose(page->notes);
        free(page->commands);
    }
    for (int i = 0; lesson->definitions[i]; i++)
        free(lesson->definitions[i]);
    free(lesson->definitions);
    free(lesson->remarks);
    free(lesson->front_matter);
    free_prose(lesson->title);
    free_prose(lesson->summary);
    free_prose(lesson->notes);
    free(lesson);
}
