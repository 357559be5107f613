#include "report.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_DIGITS = 15, TEXT_DIGITS = 6, CELL_BYTES = 8192, NARROWEST_COLUMN = 12 };

typedef struct {
    char text[CELL_BYTES];
} Cell;

static void append_value(Cell *cell, const json_t *value, int digits)
{
    if (json_is_string(value))
        text_append(cell->text, CELL_BYTES, "%s", json_string_value(value));
    else if (json_is_integer(value))
        text_append(cell->text, CELL_BYTES, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        text_append(cell->text, CELL_BYTES, "%.*g", digits, json_real_value(value));
    else if (json_is_boolean(value))
        text_append(cell->text, CELL_BYTES, json_is_true(value) ? "TRUE" : "FALSE");
    else if (!json_is_array(value))
        text_append(cell->text, CELL_BYTES, "NA");
    for (size_t i = 0; i < json_array_size(value); i++) {
        text_append(cell->text, CELL_BYTES, i ? "," : "");
        append_value(cell, json_array_get(value, i), digits);
    }
}

static const char *text_of(Cell *cell, const json_t *value, int digits)
{
    cell->text[0] = '\0';
    append_value(cell, value, digits);
    return cell->text;
}

static const json_t *first_value(const json_t *object)
{
    return json_object_iter_value(json_object_iter((json_t *)object));
}

static const json_t *table_of(const json_t *result)
{
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)result, name, value)
        if (json_is_array(first_value(value)))
            return value;
    return NULL;
}

/* The settings, all or the varied ones, and then the table's columns or else the fields. */
static json_t *flatten(const json_t *result, const json_t *varied, bool with_lists)
{
    json_t *flat = json_object(), *value;
    const json_t *table = table_of(result);
    const char *name;
    json_object_foreach (json_object_get(result, "settings"), name, value)
        if (!varied || json_object_get(varied, name))
            json_object_set(flat, name, value);
    json_object_foreach ((json_t *)(table ? table : result), name, value)
        if (table || (!json_is_object(value) && strcmp(name, "command") != 0 &&
                      (with_lists || !json_is_array(value))))
            json_object_set(flat, name, value);
    return flat;
}

static void print_csv_cell(FILE *out, const json_t *value)
{
    Cell cell;
    const char *text = text_of(&cell, value, FULL_DIGITS);
    /* Brackets keep a list or a formula from being worked out by a spreadsheet. */
    const char *wrap = json_is_array(value)                                      ? "[]"
                       : json_is_string(value) && *text && strchr("=+-@", *text) ? "()"
                                                                                 : "";
    if (!*wrap && !strpbrk(text, "\",\n")) {
        fputs(text, out);
        return;
    }
    fprintf(out, "\"%.1s", wrap);
    for (; *text; text++)
        fprintf(out, *text == '"' ? "\"%c" : "%c", *text);
    fprintf(out, "%s\"", *wrap ? wrap + 1 : "");
}

static void print_cell(FILE *out, Format format, const char *name, const json_t *value, bool first)
{
    fputs(first ? "" : format == FORMAT_CSV ? "," : "  ", out);
    Cell cell;
    if (format == FORMAT_CSV)
        print_csv_cell(out, value);
    else
        fprintf(out, "%*s", int_max((int)strlen(name), NARROWEST_COLUMN),
                text_of(&cell, value, TEXT_DIGITS));
}

/* The cells that every row repeats are written once, and copied. */
static void print_result_rows(FILE *out, Format format, json_t *columns, const json_t *flat,
                              const json_t *table)
{
    struct {
        const char *name;
        const json_t *items;
        char *text;
        size_t length;
    } *cells = allocate(json_object_size(columns), sizeof *cells);
    const char *name;
    json_t *value;
    int count = 0;
    json_object_foreach (columns, name, value) {
        cells[count].name = name;
        cells[count].items = json_object_get(table, name);
        FILE *text = open_memstream(&cells[count].text, &cells[count].length);
        print_cell(text, format, name, cells[count].items ? NULL : json_object_get(flat, name),
                   count == 0);
        fclose(text);
        count++;
    }
    const size_t rows = table ? json_array_size(first_value(table)) : 1;
    for (size_t row = 0; row < rows && !ferror(out); row++) {
        for (int i = 0; i < count; i++)
            if (cells[i].items)
                print_cell(out, format, cells[i].name, json_array_get(cells[i].items, row), i == 0);
            else
                fwrite(cells[i].text, 1, cells[i].length, out);
        fputc('\n', out);
    }
    while (count > 0)
        free(cells[--count].text);
    free(cells);
}

/* A row for each result, or for each row of its table, under all the columns that any has. */
static void print_rows(FILE *out, Format format, const json_t *results, const json_t *varied)
{
    json_t *columns = json_object(), *result, *value;
    const char *name;
    size_t index;
    json_array_foreach (results, index, result)
        json_object_update_new(columns, flatten(result, varied, format == FORMAT_CSV));
    int column = 0;
    json_object_foreach (columns, name, value) {
        json_t *heading = json_string(name);
        print_cell(out, format, name, heading, column++ == 0);
        json_decref(heading);
    }
    fputc('\n', out);
    json_array_foreach (results, index, result) {
        json_t *flat = flatten(result, varied, format == FORMAT_CSV);
        print_result_rows(out, format, columns, flat, table_of(result));
        json_decref(flat);
    }
    json_decref(columns);
}

/* The settings, as the command that gives the same result. */
static void print_command(FILE *out, const json_t *result, const json_t *varied)
{
    const char *name, *command = json_string_value(json_object_get(result, "command"));
    json_t *value;
    fprintf(out, "# metastab %s", command);
    json_object_foreach (json_object_get(result, "settings"), name, value) {
        Cell cell;
        const char *text = text_of(&cell, value, FULL_DIGITS),
                   *quote = strpbrk(text, " ()*<>?&|^") ? "'" : "";
        if (!json_object_get(varied, name))
            fprintf(out, " --%s %s%s%s", name, quote, text, quote);
    }
    fputs(strcmp(command, "run") ? "\n# exact, unless named a bound or asymptotic\n"
                                 : "\n# simulated, unless named exact\n",
          out);
}

static void print_fields(FILE *out, const json_t *result)
{
    const char *name;
    json_t *value;
    int width = 0;
    json_object_foreach ((json_t *)result, name, value)
        width = int_max(width, (int)strlen(name));
    json_object_foreach ((json_t *)result, name, value) {
        if (json_is_object(value) || !strcmp(name, "command"))
            continue;
        Cell cell;
        const char *note =
            json_string_value(json_object_get(json_object_get(result, "notes"), name));
        fprintf(out, "%-*s  %s", width, name, text_of(&cell, value, TEXT_DIGITS));
        if (note)
            fprintf(out, "  (%s)", note);
        fputc('\n', out);
    }
}

/* Each reason once, under a sweep's rows. */
static void print_notes(FILE *out, const json_t *results)
{
    json_t *notes = json_object(), *value;
    const char *name;
    size_t index;
    json_array_foreach (results, index, value)
        json_object_update_missing(notes, json_object_get(value, "notes"));
    json_object_foreach (notes, name, value)
        fprintf(out, "# %s: %s\n", name, json_string_value(value));
    json_decref(notes);
}

void report_print(FILE *out, Format format, const json_t *results, const json_t *varied)
{
    const json_t *first = json_array_get(results, 0);
    if (format == FORMAT_JSON) {
        json_dumpf(varied ? results : first, out,
                   JSON_INDENT(2) | JSON_REAL_PRECISION(FULL_DIGITS));
        fputc('\n', out);
    } else if (format == FORMAT_CSV) {
        print_rows(out, format, results, NULL);
    } else if (first && varied) {
        print_command(out, first, varied);
        print_rows(out, format, results, varied);
        print_notes(out, results);
    } else if (first) {
        print_command(out, first, NULL);
        print_fields(out, first);
        json_t *none = json_object();
        if (table_of(first)) {
            fputc('\n', out);
            print_rows(out, format, results, none);
        }
        json_decref(none);
    }
}
