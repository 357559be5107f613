#include "lesson_slips.h"

#include <ctype.h>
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

/* What became of a line that was meant to open a block, and lies in `node`; NULL if all is well. */
static const char *lost_block(const Markdown *markdown, cmark_node *node, int number, Slice fence)
{
    const int start = cmark_node_get_start_line(node);
    const Slice outer = markdown_fence(markdown->line[start]);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_HTML_BLOCK: /* it is commented out */
        return NULL;
    case CMARK_NODE_LIST:
    case CMARK_NODE_BLOCK_QUOTE:
        return "the block is inside a list or a quote; move it to the left margin";
    case CMARK_NODE_CODE_BLOCK:
        if (number == start && *cmark_node_get_fence_info(node))
            return lesson_is_set_up(node) ? NULL : "the block is misnamed; begin it ```" LANGUAGE;
        if (number == start || !outer.length)
            break;
        return *outer.start != *fence.start || outer.length > fence.length
                   ? NULL /* it is an example */
                   : "the block before this one is still open; close it with ```";
    default:
        break;
    }
    return "the block is indented; move it to the left margin";
}

static const char *line_slip(const Markdown *markdown, cmark_node *node, int number)
{
    const char *typed = markdown->line[number], *slip = NULL;
    char line[200];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(typed, "\n"), typed);
    const Slice fence = markdown_fence(text_with_plain_spaces(line));
    const size_t quotes = strspn(fence.start, "`'´‘’");
    if (fence.length && resembles_language(fence.start + fence.length))
        slip = lost_block(markdown, node, number, fence);
    else if (quotes >= 2 && !strcasecmp(fence.start + quotes, LANGUAGE))
        slip = "a block begins with three backticks: ```" LANGUAGE;
    return slip;
}

/* *hashes is whether the file has had a heading that begins with #. */
static const char *block_slip(cmark_node *node, bool *hashes)
{
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK && !strstr(cmark_node_get_literal(node), "-->"))
        return "the comment is never closed; end it with -->";
    if (type == CMARK_NODE_HEADING && markdown_is_underlined(node) && *hashes)
        return "the --- below turns this text into a heading; put a blank line before it";
    *hashes |= type == CMARK_NODE_HEADING && !markdown_is_underlined(node);
    return NULL;
}

bool lesson_check_slips(const char *file, const Markdown *markdown, Error *error)
{
    bool hashes = false;
    for (cmark_node *node = cmark_node_first_child(markdown->document); node;
         node = cmark_node_next(node)) {
        const int end = markdown_start(markdown, cmark_node_next(node));
        int number = markdown_start(markdown, node);
        const char *slip = block_slip(node, &hashes);
        while (!slip && number < end && !(slip = line_slip(markdown, node, number)))
            number++;
        if (slip)
            return error_refuse(error, "%.200s:%d: %s", file, number, slip);
    }
    return true;
}
