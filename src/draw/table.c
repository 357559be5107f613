#include "metastab/draw/table.h"

#include "metastab/draw/format.h"

#include <math.h>

static void write_number(FILE *out, double value)
{
    fputc(',', out);
    if (isfinite(value))
        fprintf(out, "%.10g", value);
}

static void table_record(Canvas *canvas, Series series, double x, double y, double value)
{
    const Table *table = (const Table *)canvas;
    fprintf(table->out, "%s,%d,\"", table->panel, table->chain);
    for (const char *next = series.name; *next; next++)
        fprintf(table->out, *next == '"' ? "\"%c" : "%c", *next);
    fprintf(table->out, "\",%s", provenance_name(series.provenance));
    write_number(table->out, x);
    write_number(table->out, y);
    write_number(table->out, value);
    fputc('\n', table->out);
}

void table_begin(Table *table, FILE *out, int columns, int rows)
{
    static const CanvasType table_type = {.record = table_record};
    const Box bounds = {0, 0, columns, rows};
    *table = (Table){
        .canvas = {.type = &table_type, .bounds = bounds, .clip = bounds, .is = PLAIN_CELLS},
        .out = out,
        .panel = "",
    };
    fputs("panel,chain,series,provenance,x,y,value\n", out);
}
