/* Numbers for the screen. They keep their digits as they change, and NaN is a dash. */
#ifndef METASTAB_DRAW_FORMAT_H
#define METASTAB_DRAW_FORMAT_H

#include "metastab/base/types.h"

/* Returned by value, so `format_count(n).text` can stand among printf's arguments. */
typedef struct {
    char text[40];
} Label;

Label format_label(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A printed string that lasts until the end of the enclosing block. */
enum { PHRASE_BYTES = 160 };
#define PHRASE(...) format_phrase((char[PHRASE_BYTES]){0}, __VA_ARGS__)
const char *format_phrase(char *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Three significant digits, zeros kept: 0.0120, 12.0, 4,145, 1.60e5. */
Label format_number(double value);
/* The same for exp(log_value), past the range of a double too. */
Label format_exp(Nats log_value);
/* Whole up to 99,999, then as format_number. */
Label format_count(double count);
/* Up to four digits and no trailing zeros, for settings and ticks: 2.773, 0.2, 6,000, 1e6. */
Label format_short(double value);
/* The same, with the digits that place it on an axis of that width: 1000000.0004. */
Label format_place(double value, double width);
void append_short(char *out, size_t size, double value);
/* A whole number with all the digits that it needs: 25,000, 1,536,151, 1.00025e9. */
Label format_whole(double value);
/* 50%, 4.2%, <0.1%; only 0 and 1 give 0% and 100%. */
Label format_percent(Probability share);
#define SECONDS_A_YEAR 31557600.0
/* From ln of the seconds: "0.4 s", "3 min", "12 years", "2.10e5 ages of the universe". */
Label format_duration(Nats log_seconds);
/* "simulated", "exact" or "asymptotic". */
const char *provenance_name(Provenance provenance);

#endif
