/* The lines, the front matter and the blocks of a Markdown file. */
#include "markdown_mask.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

char *slice_copy(Slice slice)
{
    return memcpy(allocate(slice.length + 1, 1), slice.start, slice.length);
}

bool holds_only(const char *line, const char *characters)
{
    return strchr("\n", line[strspn(line, characters)]);
}

int markdown_start(const Markdown *markdown, cmark_node *block)
{
    return block ? cmark_node_get_start_line(block) : markdown->line_count + 1;
}

bool markdown_is_underlined(cmark_node *heading)
{
    return cmark_node_get_end_line(heading) > cmark_node_get_start_line(heading);
}

Slice markdown_lines(const Markdown *markdown, int first, int end)
{
    while (first < end && holds_only(markdown->line[first], BLANKS))
        first++;
    while (first < end && holds_only(markdown->line[end - 1], BLANKS))
        end--;
    if (first >= end)
        return (Slice){"", 0};
    const char *last = markdown->line[end - 1], *start = markdown->line[first];
    return (Slice){start, (size_t)(last - start) + strcspn(last, "\n")};
}

Slice markdown_fence(const char *line)
{
    line += strspn(line, BLOCK_MARKS);
    const size_t length = strspn(line, *line == '~' ? "~" : "`");
    const bool code_span = *line == '`' && line[length + strcspn(line + length, "`\n")] == '`';
    return (Slice){line, length < 3 || code_span ? 0 : length};
}

bool markdown_is_indented(const char *line)
{
    const size_t spaces = strspn(line, " ");
    return spaces >= 4 || line[spaces] == '\t';
}

Slice markdown_open_fence(const Markdown *markdown, cmark_node *block)
{
    int last = markdown_start(markdown, block);
    const char *line = markdown->line[last];
    if (cmark_node_get_type(block) != CMARK_NODE_CODE_BLOCK ||
        cmark_node_parent(block) != markdown->document || markdown_is_indented(line))
        return (Slice){"", 0};
    for (const char *at = cmark_node_get_literal(block); *at; at++)
        last += *at == '\n';
    return last == markdown->line_count ? markdown_fence(line) : (Slice){"", 0};
}

bool markdown_is_heading(const char *line)
{
    line += strspn(line, " ");
    const size_t hashes = strspn(line, "#");
    return hashes > 0 && strchr(BLANKS "\n", line[hashes]);
}

bool ends_paragraph(const char *line)
{
    const char *end = line;
    int marks = 0;
    for (; *end && strchr(BLANKS "-*_", *end); end++)
        marks += !strchr(BLANKS, *end);
    return (strchr("\n", *end) && (marks == 0 || marks >= 3)) || markdown_fence(line).length ||
           markdown_is_heading(line);
}

static bool is_marker(const char *line, const char *marker)
{
    return !strncmp(line, marker, strlen(marker)) && holds_only(line + strlen(marker), BLANKS);
}

/* What follows the key of a line of YAML, or NULL if it has none. */
static const char *yaml_value(const char *line)
{
    const char *colon = line + strcspn(line, ":\n");
    while (*colon == ':' && !strchr(BLANKS "\n", colon[1]))
        colon += 1 + strcspn(colon + 1, ":\n");
    if (*line == '{')
        return line;
    return *colon == ':' && !strchr("->*`", *line) ? colon + 1 + strspn(colon + 1, BLANKS) : NULL;
}

/* As for pandoc: ---, no blank line, a YAML mapping, and --- or three dots. Returns the lines that
 * it takes. At the margin of a mapping stand only keys, the items of a key that has no value, and
 * the rest of a value in quotes or brackets. */
static int front_matter_lines(const char *text)
{
    int number = 1;
    for (; *text && holds_only(text, BLANKS); number++)
        text = next_line(text);
    if (!is_marker(text, "---") || holds_only(next_line(text), BLANKS))
        return 0;
    const char *value = NULL;
    size_t margin = 0;
    bool wrapped = false;
    for (const char *line = next_line(text); *line; line = next_line(line)) {
        const size_t indent = strspn(line, BLANKS);
        const char *first = line + indent;
        number++;
        if (is_marker(line, "---") || is_marker(line, "..."))
            return number;
        wrapped &= !ends_paragraph(line);
        if (*first == '#' || *first == '\n' || (value && indent > margin))
            continue;
        if (yaml_value(first)) {
            value = yaml_value(first);
            margin = indent;
            wrapped = strchr("\"'[{", *value);
        } else if (!wrapped && !(value && *first == '-' && strchr("#\n", *value))) {
            return 0;
        }
    }
    return 0;
}

Slice markdown_label(const char *definition)
{
    return (Slice){definition, strcspn(definition, "]") + 1};
}

const char *past_label(const char *line, const char *opener)
{
    const char *open = line + strspn(line, " "), *close = open + strcspn(open, "]\n");
    const bool labelled = !strncmp(open, opener, strlen(opener)) && !strncmp(close, "]:", 2);
    return labelled ? close + 2 + strspn(close + 2, BLANKS) : NULL;
}

bool note_definition(Markdown *markdown, int first, int end)
{
    if (markdown->definition_count == MAX_DEFINITIONS)
        return false;
    const Slice lines = markdown_lines(markdown, first, end);
    const size_t indent = strcspn(lines.start, "[");
    markdown->definition[markdown->definition_count++] =
        (Slice){lines.start + indent, lines.length - indent};
    return true;
}

/* One runs up to the next, or to the end of its paragraph and of any indented ones after that. */
static void note_footnotes(Markdown *markdown, cmark_node *paragraph)
{
    cmark_node *next = cmark_node_next(paragraph);
    const int last = cmark_node_get_end_line(paragraph);
    const bool goes_on =
        next && markdown_is_indented(markdown->line[markdown_start(markdown, next)]);
    int first = 0;
    for (int number = markdown_start(markdown, paragraph); number <= last; number++)
        if (past_label(markdown->line[number], "[^")) {
            if (first)
                note_definition(markdown, first, number);
            first = number;
        }
    if (first)
        note_definition(markdown, first, 1 + (goes_on ? cmark_node_get_end_line(next) : last));
}

void markdown_read(Markdown *markdown, const char *source)
{
    *markdown = (Markdown){0};
    for (const char *line = source; *line; line = next_line(line))
        markdown->line_count++;
    markdown->line = allocate((size_t)markdown->line_count + 2, sizeof *markdown->line);
    markdown->line[1] = source;
    for (int i = 1; i <= markdown->line_count; i++)
        markdown->line[i + 1] = next_line(markdown->line[i]);
    char *spaced = text_with_plain_spaces(text_copy(source));
    markdown->first_line = 1 + front_matter_lines(spaced);
    char *text = markdown_masked(markdown, spaced);
    markdown->document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
    for (cmark_node *node = cmark_node_first_child(markdown->document); node;
         node = cmark_node_next(node))
        if (cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH)
            note_footnotes(markdown, node);
    free(text);
    free(spaced);
}

void markdown_release(Markdown *markdown)
{
    cmark_node_free(markdown->document);
    free(markdown->line);
}
