/* A figure's file, with the settings embedded. */
#include "sheet.h"

#include "metastab/base/file.h"
#include "metastab/base/numbers.h"
#include "metastab/base/text.h"

#include <arpa/inet.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    SLIDE_PIXELS = 1920,
    LEAST_SCALE = 12, /* pixels to a column, at which small text is still sharp */
    MOST_SCALE = 48,
    MOST_PIXELS = 32000000,
    MOST_SIDE = 32767,     /* pixels, for Cairo's images */
    PNG_HEADER_BYTES = 33, /* the signature and the IHDR chunk */
};
static const double points_a_column = 6; /* which sets the text in 10 points */

static int scale_of(const Figure *figure)
{
    const int sharp = int_clamp((SLIDE_PIXELS - 1) / figure->columns + 1, LEAST_SCALE, MOST_SCALE);
    const double most = sqrt(MOST_PIXELS / (CELL_ASPECT * figure->columns * figure->rows));
    const double side = fmax(figure->columns, CELL_ASPECT * figure->rows) + 2 * FIGURE_MARGIN;
    return int_clamp((int)fmin(most, MOST_SIDE / side), 1, sharp);
}

static cairo_status_t collect(void *stream, const unsigned char *bytes, unsigned size)
{
    return fwrite(bytes, 1, size, stream) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

static cairo_surface_t *open_surface(const Figure *figure, FigureFormat format, double column,
                                     FILE *stream)
{
    const double width = column * (figure->columns + 2 * FIGURE_MARGIN);
    const double height = column * (CELL_ASPECT * figure->rows + 2 * FIGURE_MARGIN);
    if (format == FIGURE_PNG)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    if (format == FIGURE_SVG) {
        cairo_surface_t *svg = cairo_svg_surface_create_for_stream(collect, stream, width, height);
        cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
        return svg;
    }
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(collect, stream, width, height);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, PACKAGE_STRING);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_SUBJECT, figure->settings);
    /* In place of the time of day, which would make each file differ. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return pdf;
}

static cairo_status_t render(const Figure *figure, FigureFormat format, FILE *stream)
{
    const int scale = scale_of(figure);
    const double column = format == FIGURE_PNG ? scale : points_a_column;
    cairo_surface_t *surface = open_surface(figure, format, column, stream);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, column / scale, column / scale);
    figure_paint(figure, cairo, scale);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (!status && format == FIGURE_PNG)
        status = cairo_surface_write_to_png_stream(surface, collect, stream);
    cairo_surface_finish(surface);
    if (!status)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status;
}

static void put_word(FILE *out, uint32_t word)
{
    fwrite(&(uint32_t){htonl(word)}, sizeof word, 1, out);
}

/* More tools read a tEXt chunk, but only an iTXt chunk may hold UTF-8. */
static void put_png_description(FILE *out, const char *text)
{
    static const char plain[] = "tEXtDescription", international[] = "iTXtDescription\0\0\0\0";
    bool ascii = true;
    for (const char *byte = text; *byte; byte++)
        ascii &= !(*byte & 0x80);
    const char *opening = ascii ? plain : international;
    const uInt size = ascii ? sizeof plain : sizeof international, length = strlen(text);
    put_word(out, size - strlen("tEXt") + length);
    fwrite(opening, 1, size, out);
    fputs(text, out);
    put_word(out, crc32(crc32(0, (const Bytef *)opening, size), (const Bytef *)text, length));
}

static void put_svg_description(FILE *out, const char *text)
{
    fputs("\n<desc>", out);
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fprintf(out, "&#%d;", *text);
        else /* XML has no way to write other control characters. */
            fputc((unsigned char)*text < ' ' && *text != '\n' ? ' ' : *text, out);
    }
    fputs("</desc>", out);
}

/* Cairo writes a description only into a PDF. */
static void put_described(FILE *out, TextBuffer plain, FigureFormat format, const char *text)
{
    size_t head = 0;
    if (format == FIGURE_PNG) {
        head = fwrite(plain.bytes, 1, PNG_HEADER_BYTES, out);
        put_png_description(out, text);
    } else if (format == FIGURE_SVG) {
        const char *root = strstr(plain.bytes, "<svg");
        head = fwrite(plain.bytes, 1, strchr(root, '>') + 1 - plain.bytes, out);
        put_svg_description(out, text);
    }
    fwrite(plain.bytes + head, 1, plain.size - head, out);
}

bool figure_write(const Figure *figure, const char *path, Error *error)
{
    const FigureFormat format = figure_format(path);
    OutputFile file;
    if (!figure_check(path, error) || !file_begin(&file, path, error))
        return false;
    TextBuffer plain;
    const cairo_status_t status = render(figure, format, text_open(&plain));
    text_close(&plain);
    if (!status)
        put_described(file.stream, plain, format, figure->settings);
    free(plain.bytes);
    if (!status)
        return file_commit(&file, error);
    file_abandon(&file);
    return error_fail(error, "cannot draw the figure: %s", cairo_status_to_string(status));
}
