/* Finding the blocks of a file, with whatever cmark would misread hidden from it. */
#include "metastab/lesson/markdown.h"

#include "metastab/base/system.h"

#include <stdlib.h>
#include <string.h>

/* A mask is one of the noncharacters from U+FDD0, which Unicode keeps for such use. */
#define MASK_PREFIX "\xEF\xB7"
enum { FIRST_MASK = 0x90, MASK_BYTES = 3, INLINE_MARKS = 7 };
static const char masked[] = "\\*_`[<&"
                             "-+=#.)>"; /* these only within TeX, where no block begins */

/* Whether the line is blank, a rule, a fence or a heading. */
static bool ends_paragraph(const char *line)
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
    return !strncmp(line, marker, strlen(marker)) && line_holds_only(line + strlen(marker), BLANKS);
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
    for (; *text && line_holds_only(text, BLANKS); number++)
        text = next_line(text);
    if (!is_marker(text, "---") || line_holds_only(next_line(text), BLANKS))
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

/* What follows "[label]:" in a line whose label begins with `opener`, or NULL. */
static const char *past_label(const char *line, const char *opener)
{
    const char *open = line + strspn(line, " "), *close = open + strcspn(open, "]\n");
    const bool labelled = !strncmp(open, opener, strlen(opener)) && !strncmp(close, "]:", 2);
    return labelled ? close + 2 + strspn(close + 2, BLANKS) : NULL;
}

/* From one line up to another. False if there is no room for it. */
static bool note_definition(Markdown *markdown, int first, int end)
{
    if (markdown->definition_count == MAX_DEFINITIONS)
        return false;
    const Slice lines = markdown_lines(markdown, first, end);
    const size_t indent = strcspn(lines.start, "[");
    markdown->definition[markdown->definition_count++] =
        (Slice){lines.start + indent, lines.length - indent};
    return true;
}

/* What cmark makes of one line alone. */
static cmark_node_type type_of_line(const char *line)
{
    cmark_node *document = cmark_parse_document(line, strcspn(line, "\n"), CMARK_OPT_DEFAULT);
    const cmark_node_type type = cmark_node_get_type(cmark_node_first_child(document));
    cmark_node_free(document);
    return type;
}

/* Returns whether the line defines a link. "[0,1]: the interval" and "[2]: J.Smith, A book" are
 * text, and so is a footnote. */
static bool note_link(Markdown *markdown, const char *line, int number)
{
    const char *address = past_label(line, "[");
    return address && !past_label(line, "[^") && type_of_line(line) == CMARK_NODE_NONE &&
           markdown_is_address((Slice){address, strcspn(address, BLANKS "\n")}) &&
           note_definition(markdown, number, number + 1);
}

typedef struct {
    FILE *out;
    const char *token_end, *tex_end; /* of the last of each */
    int quotes;                      /* how many were open where that TeX began */
    bool in_paragraph, in_html;
} Masker;

static const char *past_quotes(const char *line, int quotes)
{
    for (; quotes > 0 && line[strspn(line, BLANKS)] == '>'; quotes--)
        line += strspn(line, BLANKS) + 1;
    return line;
}

/* A token counts only if it ends within its paragraph, heading or comment. */
static const char *token_end(const char *token, int quotes, bool heading)
{
    const char *end = token + markdown_token(token);
    for (const char *at = token; at < end; at++)
        if (!strncmp(at, "-->", 3) ||
            (*at == '\n' && (heading || ends_paragraph(past_quotes(at + 1, quotes)))))
            return token + (*token == '`' ? strspn(token, "`") : 1);
    return end;
}

static void write_masked(Masker *masker, const char *line)
{
    const char *first = line + strspn(line, BLOCK_MARKS), *end = next_line(line);
    const char *text = line < masker->tex_end ? past_quotes(line, masker->quotes) : line;
    if (line >= masker->tex_end) {
        masker->quotes = 0;
        for (const char *at = line; at < first; at++)
            masker->quotes += *at == '>';
    }
    const bool heading = markdown_is_heading(first);
    fwrite(line, 1, (size_t)(text - line), masker->out);
    for (const char *at = text; at < end; at++) {
        if (at >= masker->token_end) {
            masker->token_end = token_end(at, masker->quotes, heading);
            if (*at != '`' && masker->token_end - at > 2)
                masker->tex_end = masker->token_end;
        }
        const char *mark = strchr(masked, *at);
        const bool structure =
            (*at == '*' && strchr(BLANKS "\n", at[1])) || (at == first && !strncmp(at, "<!--", 4));
        if (mark && (at < masker->tex_end || (mark < masked + INLINE_MARKS && !structure)))
            fprintf(masker->out, MASK_PREFIX "%c", FIRST_MASK + (int)(mark - masked));
        else
            fputc(*at, masker->out);
    }
}

static bool line_has(const char *line, const char *part)
{
    return memmem(line, strcspn(line, "\n"), part, strlen(part));
}

/* Tags are masked, so cmark would take a --- below them for an underline. In Markdown it is text
 * until a blank line, but a rule once a <pre>, <script> or <style> is closed. */
static void write_under_html(Masker *masker, const char *line, const char *above)
{
    if (ends_paragraph(line) && (line_has(above, "</pre>") || line_has(above, "</script>") ||
                                 line_has(above, "</style>"))) {
        fputs("___\n", masker->out);
        masker->in_html = masker->in_paragraph = false;
    } else {
        masker->token_end = masker->tex_end = next_line(line);
        write_masked(masker, line);
    }
}

static void write_line(Masker *masker, Markdown *markdown, const char *line, int number)
{
    const bool in_tex = line < masker->tex_end, ends = !in_tex && ends_paragraph(line);
    const bool underline =
        !in_tex && line_holds_only(line, BLANKS "-=") && !line_holds_only(line, BLANKS);
    if (underline && masker->in_html) {
        write_under_html(masker, line, markdown->line[number - 1]);
        return;
    }
    const bool link = !in_tex && !masker->in_paragraph && note_link(markdown, line, number);
    if (link || (!in_tex && (markdown_fence(line).length || line_holds_only(line, BLANKS ">*_"))))
        fwrite(line, 1, (size_t)(next_line(line) - line), masker->out);
    else
        write_masked(masker, line);
    const char *first = line + strspn(line, " ");
    masker->in_html = !ends && (masker->in_html || (*first == '<' && first[1] != '!' &&
                                                    type_of_line(line) == CMARK_NODE_HTML_BLOCK));
    masker->in_paragraph = !ends && !link && !underline && !line_has(line, "-->");
}

/* The same lines for cmark, with the front matter blank; free it. It notes the links. */
static char *markdown_masked(Markdown *markdown, const char *text)
{
    TextBuffer buffer;
    Masker masker = {.out = text_open(&buffer), .token_end = text, .tex_end = text};
    for (int number = 1; *text; number++, text = next_line(text))
        if (number < markdown->first_line)
            fputc('\n', masker.out);
        else
            write_line(&masker, markdown, text, number);
    return text_close(&buffer);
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
