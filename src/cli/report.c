#include "report.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"
#include "metastab/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_DIGITS = 15, TEXT_DIGITS = 6, CELL_BYTES = 8192, NARROWEST_COLUMN = 12 };

typedef struct {
    char text[CELL_BYTES];
} CellText;

static void append_value(CellText *cell, const json_t *value, int digits)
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

static const char *text_of(CellText *cell, const json_t *value, int digits)
{
    cell->text[0] = '\0';
    append_value(cell, value, digits);
    return cell->text;
}

static const json_t *first_value(const json_t *object)
{
    return json_object_iter_value(json_object_iter((json_t *)object));
}

static bool is_table(const json_t *field)
{
    return json_is_array(first_value(field));
}

/* What is printed as rows: a table's columns, or else the fields, after the settings. Unless it is
 * `full`, it has no lists and only what is `varied`. A `name` tells different tables apart. */
static json_t *sheet_of(const json_t *result, const json_t *table, const char *name,
                        const json_t *varied, bool full)
{
    json_t *flat = json_object(), *value;
    const char *key;
    json_object_foreach (json_object_get(result, "settings"), key, value)
        if (full || json_object_get(varied, key))
            json_object_set(flat, key, value);
    if (table && json_object_get(varied, "steps"))
        json_object_set(flat, "steps", json_object_get(result, "steps"));
    if (name)
        json_object_set_new(flat, "table", json_string(name));
    /* A table's column has the first claim on a name. */
    json_object_foreach ((json_t *)table, key, value)
        if (json_object_get(flat, key) &&
            json_object_get(json_object_get(result, "settings"), key)) {
            char aside[64];
            snprintf(aside, sizeof aside, "%s_setting", key);
            json_object_set(flat, aside, json_object_get(flat, key));
            json_object_del(flat, key);
        }
    json_object_foreach ((json_t *)(table ? table : result), key, value)
        if (table || (!json_is_object(value) && strcmp(key, "command") != 0 &&
                      (full || !json_is_array(value))))
            json_object_set(flat, key, value);
    return json_pack("{sosO*}", "flat", flat, "table", table);
}

/* A sheet for each table of each result, or for its fields where it has none. */
static json_t *sheets_of(const json_t *results, const json_t *varied, bool full)
{
    json_t *sheets = json_array(), *result, *field;
    const char *name;
    size_t index;
    json_array_foreach (results, index, result) {
        int tables = 0;
        json_object_foreach (result, name, field)
            tables += is_table(field);
        json_object_foreach (result, name, field)
            if (is_table(field))
                json_array_append_new(
                    sheets, sheet_of(result, field, tables > 1 ? name : NULL, varied, full));
        if (tables == 0)
            json_array_append_new(sheets, sheet_of(result, NULL, NULL, varied, full));
    }
    return sheets;
}

static void print_csv_cell(FILE *out, const json_t *value)
{
    CellText cell;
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
    CellText cell;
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
        TextBuffer repeated;
    } *cells = allocate(json_object_size(columns), sizeof *cells);
    const char *name;
    json_t *value;
    int count = 0;
    json_object_foreach (columns, name, value) {
        cells[count].name = name;
        cells[count].items = json_object_get(table, name);
        print_cell(text_open(&cells[count].repeated), format, name,
                   cells[count].items ? NULL : json_object_get(flat, name), count == 0);
        text_close(&cells[count++].repeated);
    }
    const size_t rows = table ? json_array_size(first_value(table)) : 1;
    for (size_t row = 0; row < rows && !ferror(out); row++) {
        for (int i = 0; i < count; i++)
            if (cells[i].items)
                print_cell(out, format, cells[i].name, json_array_get(cells[i].items, row), i == 0);
            else
                fwrite(cells[i].repeated.bytes, 1, cells[i].repeated.size, out);
        fputc('\n', out);
    }
    while (count > 0)
        free(cells[--count].repeated.bytes);
    free(cells);
}

/* Under all the columns that any sheet has. Takes the sheets over. */
static void print_rows(FILE *out, Format format, json_t *sheets)
{
    json_t *columns = json_object(), *sheet, *value;
    const char *name;
    size_t index;
    json_array_foreach (sheets, index, sheet)
        json_object_update(columns, json_object_get(sheet, "flat"));
    int column = 0;
    json_object_foreach (columns, name, value) {
        json_t *heading = json_string(name);
        print_cell(out, format, name, heading, column++ == 0);
        json_decref(heading);
    }
    fputc('\n', out);
    json_array_foreach (sheets, index, sheet)
        print_result_rows(out, format, columns, json_object_get(sheet, "flat"),
                          json_object_get(sheet, "table"));
    json_decref(columns);
    json_decref(sheets);
}

static void print_tables(FILE *out, const json_t *result)
{
    const char *name;
    json_t *field;
    json_object_foreach ((json_t *)result, name, field)
        if (is_table(field)) {
            fputc('\n', out);
            print_rows(out, FORMAT_TEXT,
                       json_pack("[o]", sheet_of(result, field, NULL, NULL, false)));
        }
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
        CellText cell;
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
        print_rows(out, format, sheets_of(results, varied, true));
    } else if (varied) {
        print_rows(out, format, sheets_of(results, varied, false));
        print_notes(out, results);
    } else {
        print_fields(out, first);
        print_tables(out, first);
    }
}
