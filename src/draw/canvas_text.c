/* Measuring, cutting and wrapping text. */
#include "metastab/base/text.h"
#include "metastab/draw/canvas.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { ROW_BYTES = 2048 };

typedef struct {
    size_t bytes;
    int columns;
} Extent;

/* Terminals give a spacing mark its column, and none to the later letters of a Hangul syllable. */
int character_columns(uint32_t code)
{
    if (code < 127)
        return 1;
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)code);
    if (property->boundclass == UTF8PROC_BOUNDCLASS_V ||
        property->boundclass == UTF8PROC_BOUNDCLASS_T)
        return 0;
    return property->category == UTF8PROC_CATEGORY_MC ? 1 : (int)property->charwidth;
}

/* The first character, as wide as text_visible makes it. */
static Extent character_extent(const char *text)
{
    if (*text >= ' ' && *text <= '~')
        return (Extent){1, 1};
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t read = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    const size_t bytes = read > 0 ? (size_t)read : 1;
    char character[8] = "", visible[32];
    memcpy(character, text, bytes);
    text_visible(visible, sizeof visible, character);
    return (Extent){bytes,
                    visible[0] == '\\' ? (int)strlen(visible) : character_columns((uint32_t)code)};
}

/* The longest start of the text that fits. */
static Extent fitting(const char *text, int width)
{
    Extent all = {0, 0};
    while (text[all.bytes]) {
        const Extent next = character_extent(text + all.bytes);
        if (all.columns + next.columns > width)
            break;
        all.bytes += next.bytes;
        all.columns += next.columns;
    }
    return all;
}

int text_columns(const char *text)
{
    return text ? fitting(text, ROW_BYTES).columns : 0;
}

int canvas_text(Canvas *canvas, Spot at, Ink ink, TextStyle style, const char *format, ...)
{
    char raw[ROW_BYTES], visible[ROW_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_visible(visible, sizeof visible, raw);
    const int width = text_columns(visible);
    at.x -= style & TEXT_RIGHT ? width : style & TEXT_CENTRE ? width / 2.0 : 0;
    if (canvas->type->text && width > 0 && isfinite(at.x + at.y))
        canvas->type->text(canvas, at, visible, ink, style & (TEXT_BOLD | TEXT_INVERSE));
    return width;
}

int canvas_text_within(Canvas *canvas, Spot at, int width, Ink ink, TextStyle style,
                       const char *text)
{
    if (width <= 0 || !text)
        return 0;
    if (!text[fitting(text, width).bytes])
        return canvas_text(canvas, at, ink, style, "%s", text);
    return canvas_text(canvas, at, ink, style, "%.*s…", (int)fitting(text, width - 1).bytes, text);
}

void canvas_row(Canvas *canvas, Box box, Ink ink, TextStyle style, const char *text)
{
    canvas_text_within(canvas, box_corner(box), (int)box.width, ink, style, text);
}

/* The bytes of the first row: up to a newline or the last space that fits, and never none of a
 * word that is too long. */
static size_t row_bytes(const char *text, int width)
{
    const size_t most = fitting(text, width).bytes;
    const char *newline = memchr(text, '\n', most + 1);
    if (newline)
        return (size_t)(newline - text);
    if (!text[most])
        return most;
    for (size_t end = most; end > 0; end--)
        if (text[end] == ' ')
            return end;
    return most ? most : character_extent(text).bytes;
}

/* The columns of a row's indentation and bullet or number, under which the rest of it hangs. */
static int hanging_columns(const char *row)
{
    const size_t spaces = strspn(row, " "), digits = strspn(row + spaces, "0123456789");
    const char *mark = row + spaces + digits;
    const bool item = digits ? !strncmp(mark, ". ", 2) || !strncmp(mark, ") ", 2)
                             : !strncmp(mark, "• ", strlen("• "));
    return (int)(spaces + (item ? digits + 2 : 0));
}

int canvas_paragraph(Canvas *canvas, Box box, Ink ink, TextStyle style, const char *text)
{
    const double x = style & TEXT_CENTRE ? box.x + box.width / 2 : box.x;
    int rows = 0;
    bool wrapped = false; /* a number that a sentence ends on begins no item */
    for (int indent = 0; text && *text; rows++) {
        const size_t bytes = row_bytes(text, (int)box.width - indent);
        if (canvas && rows < (int)box.height)
            canvas_text(canvas, (Spot){x + indent, box.y + rows}, ink, style, "%.*s", (int)bytes,
                        text);
        const int hanging = wrapped ? indent : hanging_columns(text);
        text += bytes;
        text += strspn(text, " ");
        indent = *text == '\n' || 2 * hanging > box.width ? 0 : hanging;
        wrapped = *text != '\n';
        text += !wrapped;
    }
    return rows;
}
