/* The markup within a paragraph. Whatever could be mathematics stays as it was typed. */
#include "metastab/lesson/markdown.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#define SPACES " \t\n"
#define STOPS ".,;:!?"
/* The others, as in \, and \{, are TeX's. */
#define ESCAPABLE "\\`*_[]()<>#&$%~!+-=.\"'/?@"

enum { MOST_OPEN = 32, LONGEST_ENTITY = 32, DEEPEST_ENVIRONMENT = 8 };
static const char erased = '\xFF'; /* no byte of UTF-8 */

typedef struct {
    char mark;      /* * _ or [ */
    long written;   /* its place in the output */
    const char *at; /* and in the text */
    size_t run;     /* of its marks */
} Opener;

typedef struct {
    const char *text;
    const Markdown *markdown;
    TextBuffer out;
    int open_count;
    Opener open[MOST_OPEN];
} InlineReader;

static bool is_among(char character, const char *set)
{
    return character && strchr(set, character);
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

static size_t run_length(const char *at)
{
    return strspn(at, (const char[]){*at, '\0'});
}

static size_t code_length(const char *at)
{
    const size_t ticks = run_length(at);
    for (const char *end = at + ticks; (end = strchr(end, '`')); end += run_length(end))
        if (run_length(end) == ticks)
            return (size_t)(end - at) + ticks;
    return ticks;
}

/* Up to the closer, unless another opener comes first; or 0. */
static size_t span_length(const char *at, const char *opener, const char *closer)
{
    if (!starts_with(at, opener))
        return 0;
    for (const char *end = at + strlen(opener); *end; end += 1 + (*end == '\\' && end[1])) {
        if (starts_with(end, closer))
            return (size_t)(end - at) + strlen(closer);
        if (starts_with(end, opener))
            break;
    }
    return 0;
}

static bool has_tex_command(const char *at, size_t length)
{
    for (size_t i = 0; i < length; i += 1 + (at[i] == '\\'))
        if (at[i] == '\\' && isalpha((unsigned char)at[i + 1]))
            return true;
    return false;
}

static bool has_any(const char *at, size_t length, const char *set)
{
    while (length > 0 && !is_among(at[length - 1], set))
        length--;
    return length > 0;
}

static bool has_word(const char *at, size_t length)
{
    for (size_t i = 1; i < length; i++)
        if (isalpha((unsigned char)at[i - 1]) && isalpha((unsigned char)at[i]))
            return true;
    return false;
}

/* Round a command, or by pandoc's rule, which leaves most prices alone. Over several lines a wrong
 * guess would swallow a note or a bullet, so it also leaves "$5 or 6$" and "df$x or df$y". */
static size_t dollars_length(const char *at)
{
    const size_t length = span_length(at, "$", "$");
    if (length <= 2)
        return 0;
    const char last = at[length - 2], after = at[length];
    const bool opens_another =
        is_among(last, SPACES "(") && after && !is_among(after, SPACES STOPS ")");
    if (has_tex_command(at, length))
        return opens_another ? 0 : length;
    const bool snug =
        !is_among(at[1], SPACES) && !is_among(last, SPACES) && !isdigit((unsigned char)after);
    const bool prose = opens_another || isalpha((unsigned char)after) ||
                       (is_among(at[1], STOPS "/)0123456789") && has_word(at, length));
    return snug && !(prose && has_any(at, length, "\n")) ? length : 0;
}

/* \[0,1\] is an escape. */
static size_t brackets_length(const char *at)
{
    const size_t length = span_length(at, "\\[", "\\]");
    const bool tex = length && (has_tex_command(at, length) || is_among(at[2], SPACES) ||
                                (has_any(at, length, "\n") && has_any(at, length, "^_=<>+-*")));
    return tex ? length : 0;
}

static size_t environment_length(const char *at)
{
    int depth = starts_with(at, "\\begin{");
    for (const char *end = at + 1; depth > 0 && depth <= DEEPEST_ENVIRONMENT && *end; end++) {
        depth += starts_with(end, "\\begin{") - starts_with(end, "\\end{");
        if (depth == 0)
            return (size_t)(end - at) + strcspn(end, "}\\" SPACES);
    }
    return 0;
}

static size_t tex_length(const char *at)
{
    const size_t length = span_length(at, "$$", "$$") + span_length(at, "\\(", "\\)") +
                          brackets_length(at) + environment_length(at);
    return length ? length : dollars_length(at);
}

size_t markdown_token(const char *at)
{
    if (*at == '`')
        return code_length(at);
    const size_t span = tex_length(at) + span_length(at, "<!--", "-->");
    return span ? span : *at == '\\' && ispunct((unsigned char)at[1]) ? 2 : 1;
}

static void write_verbatim(FILE *out, const char *at, size_t length, bool unescape)
{
    for (size_t i = 0; i < length; i++) {
        i += unescape && at[i] == '\\';
        fputc(is_among(at[i], SPACES) ? ' ' : at[i], out);
    }
}

static void write_token(InlineReader *reader, const char *at, size_t length)
{
    FILE *out = reader->out.stream;
    const size_t ticks = *at == '`' ? run_length(at) : 0;
    if (ticks && length > ticks) {
        const size_t edge =
            ticks + (length > 2 * ticks + 2 && at[ticks] == ' ' && at[length - ticks - 1] == ' ');
        write_verbatim(out, at + edge, length - 2 * edge, false);
    } else if (*at != '<') {
        write_verbatim(out, at, length, length == 2 && is_among(at[1], ESCAPABLE));
    }
}

typedef enum { NEIGHBOUR_SPACE, NEIGHBOUR_OPENING, NEIGHBOUR_CLOSING, NEIGHBOUR_OTHER } Neighbour;

/* Dashes, slashes, operators and quotation marks stand on either side, and count as `either`. */
static Neighbour neighbour_at(const char *at, Neighbour either)
{
    utf8proc_int32_t code = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
    const utf8proc_category_t category = utf8proc_category(code);
    if (!*at || is_among(*at, SPACES))
        return NEIGHBOUR_SPACE;
    if (category == UTF8PROC_CATEGORY_PS)
        return NEIGHBOUR_OPENING;
    if (is_among(*at, "\"'*_/") || category == UTF8PROC_CATEGORY_PD ||
        category == UTF8PROC_CATEGORY_SM || category == UTF8PROC_CATEGORY_PI ||
        category == UTF8PROC_CATEGORY_PF)
        return either;
    const bool stop = is_among(*at, STOPS) || (code > 127 && category == UTF8PROC_CATEGORY_PO);
    return stop || category == UTF8PROC_CATEGORY_PE ? NEIGHBOUR_CLOSING : NEIGHBOUR_OTHER;
}

static Neighbour neighbour_before(const InlineReader *reader, const char *at, Neighbour either)
{
    if (at == reader->text)
        return NEIGHBOUR_SPACE;
    do
        at--;
    while ((*at & 0xC0) == 0x80 && at > reader->text);
    return neighbour_at(at, either);
}

static void write_opener(InlineReader *reader, const char *at, size_t run)
{
    if (reader->open_count < MOST_OPEN)
        reader->open[reader->open_count++] = (Opener){*at, ftell(reader->out.stream), at, run};
    fputc(*at, reader->out.stream);
}

/* The last such opener, which is no longer open, and nor are those after it; or NULL. */
static const Opener *take_opener(InlineReader *reader, char mark)
{
    for (int i = reader->open_count - 1; i >= 0; i--)
        if (reader->open[i].mark == mark) {
            reader->open_count = i;
            return &reader->open[i];
        }
    return NULL;
}

static void drop_stars(InlineReader *reader, size_t run)
{
    int kept = 0;
    for (int i = 0; i < reader->open_count; i++)
        if (reader->open[i].mark != '*' || reader->open[i].run != run)
            reader->open[kept++] = reader->open[i];
    reader->open_count = kept;
}

static void erase(InlineReader *reader, long written)
{
    fflush(reader->out.stream);
    reader->out.bytes[written] = erased;
}

static bool is_word_edge(Neighbour neighbour, Neighbour side)
{
    return neighbour == NEIGHBOUR_SPACE || neighbour == side;
}

/* Emphasis goes round whole words, so the stars of 2*beta*n, x^* and (*) are text. */
static size_t read_emphasis(InlineReader *reader, const char *at)
{
    const size_t length = run_length(at);
    const char *end = at + length;
    const bool opens =
        is_word_edge(neighbour_before(reader, at, NEIGHBOUR_OPENING), NEIGHBOUR_OPENING) &&
        !is_word_edge(neighbour_at(end, NEIGHBOUR_OPENING), NEIGHBOUR_CLOSING);
    const bool after_word =
        !is_word_edge(neighbour_before(reader, at, NEIGHBOUR_CLOSING), NEIGHBOUR_OPENING) &&
        at[-1] != '^';
    const bool closes =
        after_word && is_word_edge(neighbour_at(end, NEIGHBOUR_CLOSING), NEIGHBOUR_CLOSING);
    /* The last star of *n*th was the first one's partner, so no later star is. */
    if (*at == '*' && after_word && !opens && !closes && end[strcspn(end, "*" SPACES)] != '*')
        drop_stars(reader, length);
    for (size_t i = 0; i < length; i++) {
        const Opener *opener = closes ? take_opener(reader, *at) : NULL;
        if (opener)
            erase(reader, opener->written);
        else if (opens && !closes)
            write_opener(reader, at, length);
        else
            fputc(*at, reader->out.stream);
    }
    return length;
}

bool markdown_is_address(Slice word)
{
    for (size_t i = 0; i + 1 < word.length; i++)
        if (is_among(word.start[i], ".:") &&
            (word.start[i + 1] == '/' || isalpha((unsigned char)word.start[i + 1])))
            return true;
    return word.length > 1 && *word.start == '#';
}

/* (ADDRESS) or (ADDRESS "TITLE"); or 0. */
static size_t address_length(const char *at)
{
    if (*at != '(')
        return 0;
    const char *end = at + 1;
    for (int depth = 0; *end && !is_among(*end, SPACES "]") && (*end != ')' || depth); end++)
        depth += (*end == '(') - (*end == ')');
    if (!markdown_is_address((Slice){at + 1, (size_t)(end - at - 1)}))
        return 0;
    if (is_among(*end, SPACES))
        end += 1 + span_length(end + 1, "\"", "\"");
    return *end == ')' ? (size_t)(end + 1 - at) : 0;
}

/* Of a [label] that the file defines; or 0. */
static size_t label_length(const Markdown *markdown, const char *at)
{
    for (int i = 0; *at == '[' && at[1] != '^' && i < markdown->definition_count; i++) {
        const Slice label = markdown_label(markdown->definition[i].start);
        if (!strncasecmp(at, label.start, label.length))
            return label.length;
    }
    return 0;
}

/* A link shows its words, and a picture its description. */
static size_t read_link_end(InlineReader *reader, const char *at)
{
    const Markdown *markdown = reader->markdown;
    const Opener *opener = take_opener(reader, '[');
    const size_t target = address_length(at + 1) + label_length(markdown, at + 1);
    if (!opener || !(target || label_length(markdown, opener->at))) {
        fputc(*at, reader->out.stream);
        return 1;
    }
    erase(reader, opener->written);
    if (opener->at > reader->text && opener->at[-1] == '!')
        erase(reader, opener->written - 1);
    return 1 + (starts_with(at, "][]") ? 2 : target);
}

/* cmark has the table of their names. */
static size_t read_entity(FILE *out, const char *at)
{
    size_t length = 1 + (at[1] == '#');
    while (length < LONGEST_ENTITY && isalnum((unsigned char)at[length]))
        length++;
    length = at[length] == ';' ? length + 1 : 1;
    cmark_node *document = cmark_parse_document(at, length, CMARK_OPT_DEFAULT);
    fputs(cmark_node_get_literal(cmark_node_first_child(cmark_node_first_child(document))), out);
    cmark_node_free(document);
    return length;
}

static size_t read_row_end(FILE *out, const char *at)
{
    fputc('\n', out);
    return strcspn(at, "\n") + 1;
}

/* Returns how much it has read. */
static size_t read_next(InlineReader *reader, const char *at)
{
    FILE *out = reader->out.stream;
    const size_t token = markdown_token(at);
    if (token > 1)
        write_token(reader, at, token);
    else if (*at == '*' || *at == '_')
        return read_emphasis(reader, at);
    else if (*at == '[' && neighbour_before(reader, at, NEIGHBOUR_OPENING) != NEIGHBOUR_OTHER)
        write_opener(reader, at, 1);
    else if (*at == ']')
        return read_link_end(reader, at);
    else if (*at == '&')
        return read_entity(out, at);
    else if (starts_with(at, "  \n") || starts_with(at, "\\\n"))
        return read_row_end(out, at);
    else
        write_verbatim(out, at, 1, false);
    return token;
}

char *markdown_plain(const char *typed, const Markdown *markdown)
{
    InlineReader reader = {.text = typed, .markdown = markdown};
    text_open(&reader.out);
    while (*typed)
        typed += read_next(&reader, typed);
    char *plain = text_close(&reader.out), *kept = plain;
    for (const char *at = plain; *at; at++)
        if (*at != erased && (*at != ' ' || kept > plain))
            *kept++ = *at;
    while (kept > plain && is_among(kept[-1], SPACES))
        kept--;
    *kept = '\0';
    return plain;
}
