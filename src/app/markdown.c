/* The lines, the front matter and the blocks of a Markdown file. */
#include "markdown.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define BLOCK_MARKS BLANKS ">*+-0123456789.)"

/* A mask is one of the noncharacters from U+FDD0, which Unicode keeps for such use. */
#define MASK_PREFIX "\xEF\xB7"
enum { FIRST_MASK = 0x90, MASK_BYTES = 3, INLINE_MARKS = 7 };
static const char masked[] = "\\*_`[<&"
                             "-+=#.)>"; /* these only within $$, where no block begins */

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool holds_only(const char *line, const char *characters)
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

static bool is_marker(const char *line, const char *marker)
{
    return !strncmp(line, marker, strlen(marker)) && holds_only(line + strlen(marker), BLANKS);
}

static bool is_yaml_key(const char *line)
{
    const char *colon = line + strcspn(line, ":\n");
    while (*colon == ':' && !strchr(BLANKS "\n", colon[1]))
        colon += 1 + strcspn(colon + 1, ":\n");
    return *line == '{' || (*colon == ':' && !strchr("->*`", *line));
}

/* As for pandoc: ---, no blank line, a YAML mapping, and --- or three dots. Returns the lines that
 * it takes. */
static int front_matter_lines(const char *text)
{
    int number = 1;
    for (; *text && holds_only(text, BLANKS); number++)
        text = next_line(text);
    if (!is_marker(text, "---") || holds_only(next_line(text), BLANKS))
        return 0;
    bool keyed = false;
    for (const char *line = next_line(text); *line; line = next_line(line)) {
        const char *first = line + strspn(line, BLANKS);
        number++;
        if (is_marker(line, "---") || is_marker(line, "..."))
            return number;
        if (*first == '#' || *first == '\n')
            continue;
        if (!keyed ? !is_yaml_key(first) : markdown_fence(line).length && first == line)
            return 0;
        keyed = true;
    }
    return 0;
}

Slice markdown_label(Slice definition)
{
    return (Slice){definition.start, strcspn(definition.start, "]") + 1};
}

/* A footnote, or "[0,1]: the interval", is text. */
static bool note_definition(Markdown *markdown, const char *line, int number)
{
    const char *open = line + strspn(line, " "), *close = open + strcspn(open, "]\n");
    if (*open != '[' || open[1] == '^' || strncmp(close, "]:", 2) != 0 ||
        markdown->definition_count == MAX_DEFINITIONS)
        return false;
    const char *address = close + 2 + strspn(close + 2, BLANKS);
    if (!markdown_is_address((Slice){address, strcspn(address, BLANKS "\n")}))
        return false;
    const char *typed = markdown->line[number];
    typed += strcspn(typed, "[");
    markdown->definition[markdown->definition_count++] = (Slice){typed, strcspn(typed, "\n")};
    return true;
}

/* The $$ that closes a display within its paragraph, or NULL. */
static const char *display_end(const char *at)
{
    for (; *at && strncmp(at, "$$", 2) != 0; at++)
        if (!strncmp(at, "-->", 3) ||
            (*at == '\n' && (holds_only(at + 1, BLANKS) || markdown_fence(at + 1).length)))
            return NULL;
    return *at ? at + 2 : NULL;
}

/* *display is the end of the last $$...$$ that began outside a quote. */
static void write_masked(FILE *out, const char *line, const char *end, const char **display)
{
    const char *first = line + strspn(line, BLOCK_MARKS);
    const bool quoted = line[strspn(line, BLANKS)] == '>';
    for (const char *at = line; at < end; at++) {
        const char *closed =
            at >= *display && !quoted && !strncmp(at, "$$", 2) ? display_end(at + 2) : NULL;
        *display = closed ? closed : *display;
        const char *mark = strchr(masked, *at);
        const bool structure =
            (*at == '*' && strchr(BLANKS "\n", at[1])) || (at == first && !strncmp(at, "<!--", 4));
        if (mark && (at < *display || (mark < masked + INLINE_MARKS && !structure)))
            fprintf(out, MASK_PREFIX "%c", FIRST_MASK + (int)(mark - masked));
        else
            fputc(*at, out);
    }
}

/* The same lines, with the front matter blank. */
static char *masked_text(Markdown *markdown, const char *text)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    const char *display = text;
    for (int number = 1; *text; number++) {
        const char *end = next_line(text);
        if (number < markdown->first_line)
            fputc('\n', out);
        else if (text >= display &&
                 (markdown_fence(text).length || holds_only(text, BLANKS ">*_") ||
                  note_definition(markdown, text, number)))
            fwrite(text, 1, (size_t)(end - text), out);
        else
            write_masked(out, text, end, &display);
        text = end;
    }
    return text_close(&buffer);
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
    char *text = masked_text(markdown, spaced);
    markdown->document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
    free(text);
    free(spaced);
}

void markdown_release(Markdown *markdown)
{
    cmark_node_free(markdown->document);
    free(markdown->line);
}

static void write_unmasked(FILE *out, const char *text)
{
    while (*text) {
        const int index = strncmp(text, MASK_PREFIX, 2) ? -1 : (unsigned char)text[2] - FIRST_MASK;
        const bool mask = index >= 0 && index < (int)strlen(masked);
        fputc(mask ? masked[index] : *text, out);
        text += mask ? MASK_BYTES : 1;
    }
}

char *markdown_typed(cmark_node *node)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    cmark_iter *iterator = cmark_iter_new(node);
    while (cmark_iter_next(iterator) != CMARK_EVENT_DONE) {
        cmark_node *part = cmark_iter_get_node(iterator);
        const cmark_node_type type = cmark_node_get_type(part);
        if (cmark_node_get_literal(part))
            write_unmasked(out, cmark_node_get_literal(part));
        else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            fputs(type == CMARK_NODE_SOFTBREAK ? "\n" : "  \n", out);
    }
    cmark_iter_free(iterator);
    return text_close(&buffer);
}
