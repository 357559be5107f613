/* Hiding from cmark whatever it would misread. */
#include "markdown_mask.h"

#include <string.h>

/* A mask is one of the noncharacters from U+FDD0, which Unicode keeps for such use. */
#define MASK_PREFIX "\xEF\xB7"
enum { FIRST_MASK = 0x90, MASK_BYTES = 3, INLINE_MARKS = 7 };
static const char masked[] = "\\*_`[<&"
                             "-+=#.)>"; /* these only within TeX, where no block begins */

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
    const bool underline = !in_tex && holds_only(line, BLANKS "-=") && !holds_only(line, BLANKS);
    if (underline && masker->in_html) {
        write_under_html(masker, line, markdown->line[number - 1]);
        return;
    }
    const bool link = !in_tex && !masker->in_paragraph && note_link(markdown, line, number);
    if (link || (!in_tex && (markdown_fence(line).length || holds_only(line, BLANKS ">*_"))))
        fwrite(line, 1, (size_t)(next_line(line) - line), masker->out);
    else
        write_masked(masker, line);
    const char *first = line + strspn(line, " ");
    masker->in_html = !ends && (masker->in_html || (*first == '<' && first[1] != '!' &&
                                                    type_of_line(line) == CMARK_NODE_HTML_BLOCK));
    masker->in_paragraph = !ends && !link && !underline && !line_has(line, "-->");
}

char *markdown_masked(Markdown *markdown, const char *text)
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
