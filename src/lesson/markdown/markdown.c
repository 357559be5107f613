/* What a line of Markdown looks like, and which lines a block has. */
#include "metastab/lesson/markdown.h"

#include "metastab/base/system.h"

#include <string.h>

char *slice_copy(Slice slice)
{
    return memcpy(allocate(slice.length + 1, 1), slice.start, slice.length);
}

bool line_holds_only(const char *line, const char *characters)
{
    return strchr("\n", line[strspn(line, characters)]);
}

int markdown_start(const Markdown *markdown, cmark_node *block)
{
    return block ? cmark_node_get_start_line(block) : markdown->line_count + 1;
}

cmark_node *markdown_next_leaf(cmark_iter *iterator)
{
    for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(iterator);
        const cmark_node_type type = cmark_node_get_type(node);
        if (event == CMARK_EVENT_ENTER && type > CMARK_NODE_ITEM && type <= CMARK_NODE_LAST_BLOCK)
            return node;
    }
    return NULL;
}

bool markdown_is_underlined(cmark_node *heading)
{
    return cmark_node_get_end_line(heading) > cmark_node_get_start_line(heading);
}

Slice markdown_lines(const Markdown *markdown, int first, int end)
{
    while (first < end && line_holds_only(markdown->line[first], BLANKS))
        first++;
    while (first < end && line_holds_only(markdown->line[end - 1], BLANKS))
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

Slice markdown_label(const char *definition)
{
    return (Slice){definition, strcspn(definition, "]") + 1};
}
