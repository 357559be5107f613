#include "lesson_slips.h"

#include "metastab/base/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LANGUAGE "metastab"
enum { LANGUAGE_LETTERS = sizeof LANGUAGE - 1 };

/* R Markdown writes the language in braces. */
static const char *language_of(const char *info)
{
    return info + strspn(info, " \t{.");
}

static bool names_language(const char *info)
{
    return !strncasecmp(language_of(info), LANGUAGE, LANGUAGE_LETTERS);
}

bool lesson_is_set_up(cmark_node *node)
{
    return cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK &&
           names_language(cmark_node_get_fence_info(node));
}

/* Prose may follow a comment on its line. */
static bool is_comment(cmark_node *node)
{
    if (cmark_node_get_type(node) != CMARK_NODE_HTML_BLOCK)
        return false;
    const char *end = strstr(cmark_node_get_literal(node), "-->");
    return !end || !end[3 + strspn(end + 3, " \t\n")];
}

PagePart page_part(cmark_node *node)
{
    const cmark_node_type type = cmark_node_get_type(node);
    if (!node || type == CMARK_NODE_HEADING || type == CMARK_NODE_THEMATIC_BREAK)
        return PART_PAGE_END;
    if (type == CMARK_NODE_BLOCK_QUOTE)
        return PART_NOTE;
    return lesson_is_set_up(node) ? PART_SET_UP : is_comment(node) ? PART_COMMENT : PART_PROSE;
}

bool page_has(cmark_node *node, PagePart part)
{
    while (page_part(node) != PART_PAGE_END && page_part(node) != part)
        node = cmark_node_next(node);
    return page_part(node) == part;
}

/* Whether all but two letters are right, at its start and its end. */
static bool resembles_language(const char *info)
{
    const char *word = language_of(info);
    const size_t length = strcspn(word, " \t\n},");
    size_t start = 0, end = 0;
    while (start < length && tolower((unsigned char)word[start]) == LANGUAGE[start] &&
           start < LANGUAGE_LETTERS)
        start++;
    while (start + end < length && start + end < LANGUAGE_LETTERS &&
           tolower((unsigned char)word[length - 1 - end]) == LANGUAGE[LANGUAGE_LETTERS - 1 - end])
        end++;
    return start + end + 2 >= LANGUAGE_LETTERS;
}

bool lesson_resembles_set_up(const char *line)
{
    char start[200];
    snprintf(start, sizeof start, "%.*s", (int)strcspn(line, "\n"), line);
    const Slice fence = markdown_fence(text_with_plain_spaces(start));
    const size_t quotes = strspn(fence.start, "`'´‘’");
    return (fence.length && resembles_language(fence.start + fence.length)) ||
           (quotes >= 2 && !strcasecmp(fence.start + quotes, LANGUAGE));
}

typedef struct {
    const Markdown *markdown;
    Remark *remark; /* the next */
    bool hashes;    /* the file has had a heading that begins with # */
    bool set_up;    /* the page has a block */
} SlipFinder;

/* A remark is no slip, so it returns NULL. */
static const char *remark(SlipFinder *finder, int number, const char *text)
{
    *finder->remark++ = (Remark){number, text};
    return NULL;
}

/* What became of a line that looks meant to open a block, and lies in the leaf `node`; NULL if all
 * is well. `after_fence` is whether an odd number of fences come before it there. */
static const char *lost_block(SlipFinder *finder, cmark_node *node, int number, bool after_fence)
{
    static const char *const example = "the block is shown as an example, and is not run";
    static const char *const indented = "the block is indented; move it to the left margin";
    const int start = cmark_node_get_start_line(node);
    const Slice fence = markdown_fence(finder->markdown->line[number]);
    const char *first = finder->markdown->line[start];
    const Slice outer = markdown_fence(first);
    const bool nested = cmark_node_parent(node) != finder->markdown->document;
    if (cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK)
        return remark(finder, number, "the block is in a comment, and is not run");
    if (number == start && lesson_is_set_up(node))
        return nested ? "the block is inside a list or a quote; move it to the left margin" : NULL;
    if (cmark_node_get_type(node) != CMARK_NODE_CODE_BLOCK)
        return fence.length ? indented : "a block begins with three backticks: ```" LANGUAGE;
    if (number == start && *cmark_node_get_fence_info(node))
        return "the block is misnamed; begin it ```" LANGUAGE;
    if (number == start || !outer.length || markdown_is_indented(first))
        return finder->set_up ? remark(finder, number, example) : indented;
    if (after_fence || (*outer.start == *fence.start && outer.length <= fence.length))
        return "the block before this one is still open; close it as it began";
    return remark(finder, number, example);
}

/* One that is open at the end of its first line must close before another opens. */
static bool is_runaway_comment(cmark_node *node)
{
    char *text = markdown_typed(node);
    const char *rest = next_line(text), *end = strstr(text, "-->"), *other = strstr(rest, "<!--");
    const bool runaway = end ? other && other < end : rest[strspn(rest, " \t\n")] != '\0';
    free(text);
    return runaway;
}

static bool has_fence(const char *text)
{
    while (*text && !markdown_fence(text).length)
        text = next_line(text);
    return *text;
}

static const char *block_slip(SlipFinder *finder, cmark_node *node)
{
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK && is_runaway_comment(node))
        return "the comment is never closed; end it with -->";
    if (markdown_open_fence(finder->markdown, node).length &&
        has_fence(cmark_node_get_literal(node)))
        return "the block is never closed; close it as it began";
    if (type == CMARK_NODE_HEADING && markdown_is_underlined(node) && finder->hashes)
        return "the --- below turns this text into a heading; put a blank line before it";
    finder->hashes |= type == CMARK_NODE_HEADING && !markdown_is_underlined(node);
    return NULL;
}

bool lesson_check_slips(Lesson *lesson, const Markdown *markdown, Error *error)
{
    lesson->remarks = allocate((size_t)markdown->line_count + 1, sizeof *lesson->remarks);
    SlipFinder finder = {.markdown = markdown, .remark = lesson->remarks};
    int number = 1;
    for (; number < markdown->first_line; number++)
        if (markdown_is_heading(markdown->line[number]) ||
            lesson_resembles_set_up(markdown->line[number]))
            remark(&finder, number, "the line is in the front matter, and is part of no scene");
    finder.set_up = page_has(cmark_node_first_child(markdown->document), PART_SET_UP);
    cmark_iter *iterator = cmark_iter_new(markdown->document);
    const char *slip = NULL;
    for (cmark_node *node = markdown_next_leaf(iterator), *next; node && !slip; node = next) {
        next = markdown_next_leaf(iterator);
        if (page_part(node) == PART_PAGE_END && cmark_node_parent(node) == markdown->document)
            finder.set_up = page_has(cmark_node_next(node), PART_SET_UP);
        const int start = markdown_start(markdown, node);
        bool after_fence = false;
        slip = block_slip(&finder, node);
        for (number = start; !slip && number < markdown_start(markdown, next); number += !slip) {
            if (lesson_resembles_set_up(markdown->line[number]))
                slip = lost_block(&finder, node, number, after_fence);
            after_fence ^= number > start && markdown_fence(markdown->line[number]).length;
        }
    }
    cmark_iter_free(iterator);
    return !slip || error_refuse(error, "%.200s:%d: %s", lesson->source.text, number, slip);
}
