#include "metastab/draw/csv.h"

#include "metastab/draw/format.h"

#include <math.h>

static void write_number(FILE *out, double value)
{
    fputc(',', out);
    if (isfinite(value))
        fprintf(out, "%.10g", value);
}

static void csv_record(Canvas *canvas, Series series, double x, double y, double value)
{
    const CsvCanvas *csv = (const CsvCanvas *)canvas;
    fprintf(csv->out, "%s,%d,\"", csv->panel, csv->chain);
    for (const char *next = series.name; *next; next++)
        fprintf(csv->out, *next == '"' ? "\"%c" : "%c", *next);
    fprintf(csv->out, "\",%s", provenance_name(series.provenance));
    write_number(csv->out, x);
    write_number(csv->out, y);
    write_number(csv->out, value);
    fputc('\n', csv->out);
}

void csv_begin(CsvCanvas *csv, FILE *out, int columns, int rows)
{
    static const CanvasType csv_type = {.record = csv_record};
    *csv = (CsvCanvas){canvas_of(&csv_type, columns, rows, PLAIN_CELLS), out, "", 0};
    csv->canvas.is.tabular = true;
    fputs("panel,chain,series,provenance,x,y,value\n", out);
}
