/* Tables between bars. Unlike GitHub's, they keep the cells of a row that has too many, as
 * P(A|B) makes it. */
#include "metastab/lesson/markdown.h"

#include "metastab/base/file.h"
#include "metastab/base/numbers.h"
#include "metastab/draw/canvas.h"

#include <stdlib.h>
#include <string.h>

/* No window shows more, so what lies beyond is not lined up. */
enum { MOST_COLUMNS = 32, MOST_ROWS = 500, WIDEST_CELL = 80 };

typedef struct {
    int width;
    double shift; /* the share of its padding that goes before a cell */
} BarColumn;

static bool has_bar(const char *line)
{
    return line[strcspn(line, "|\n")] == '|';
}

static bool is_rule(const char *line)
{
    const size_t length = strspn(line, "|-: \t");
    return strchr("\n", line[length]) && has_bar(line) && memchr(line, '-', length);
}

char *markdown_find_table(char *typed)
{
    for (; *typed; typed = next_line(typed))
        if (has_bar(typed) && is_rule(next_line(typed)))
            return typed;
    return NULL;
}

/* The next cell as plain text, or NULL past the last; free it. A bar in TeX or code is text. */
static char *take_cell(const char **row, const Markdown *markdown)
{
    const char *at = *row + strspn(*row, " \t");
    if (!*at)
        return NULL;
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    while (*at && *at != '|') {
        const size_t length = markdown_token(at), escaped = !strncmp(at, "\\|", 2);
        fwrite(at + escaped, 1, length - escaped, out);
        at += length;
    }
    *row = at + (*at == '|');
    char *typed = text_close(&buffer), *plain = markdown_plain(typed, markdown);
    free(typed);
    return plain;
}

static void measure_row(BarColumn *columns, const char *row, bool rule, const Markdown *markdown)
{
    row += *row == '|';
    char *cell;
    for (int i = 0; i < MOST_COLUMNS && (cell = take_cell(&row, markdown)); i++) {
        if (!rule)
            columns[i].width = int_clamp(text_columns(cell), columns[i].width, WIDEST_CELL);
        else if (path_has_ending(cell, "-:"))
            columns[i].shift = *cell == ':' ? 0.5 : 1;
        free(cell);
    }
}

static void write_row(FILE *out, const BarColumn *columns, const char *row, bool rule,
                      const Markdown *markdown)
{
    row += *row == '|';
    char *cell;
    for (int i = 0, owed = 0; (cell = take_cell(&row, markdown)); i++) {
        const BarColumn column = i < MOST_COLUMNS ? columns[i] : (BarColumn){0};
        const int padding = rule ? 0 : int_max(column.width - text_columns(cell), 0);
        const int before = (int)(column.shift * padding);
        fprintf(out, "%*s%s%*s%s", owed, "",
                i == 0 ? ""
                : rule ? "─┼─"
                       : " │ ",
                before, "", rule ? "" : cell);
        for (int dash = 0; rule && dash < column.width; dash++)
            fputs("─", out);
        owed = padding - before;
        free(cell);
    }
    fputc('\n', out);
}

char *markdown_write_table(FILE *out, char *typed, const Markdown *markdown)
{
    BarColumn columns[MOST_COLUMNS] = {0};
    const char *rows[MOST_ROWS];
    int count = 0;
    for (; count < MOST_ROWS && has_bar(typed); count++) {
        char *row = typed;
        typed = next_line(row);
        row[strcspn(row, "\n")] = '\0';
        rows[count] = row;
        measure_row(columns, row, count == 1, markdown);
    }
    for (int i = 0; i < count; i++)
        write_row(out, columns, rows[i], i == 1, markdown);
    return typed;
}
