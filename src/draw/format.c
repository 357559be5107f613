#include "metastab/draw/format.h"

#include "metastab/base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const Label DASH = {"–"};

Label format_label(const char *format, ...)
{
    Label label;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

const char *format_phrase(char *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out, PHRASE_BYTES, format, arguments);
    va_end(arguments);
    return out;
}

/* Below a million. */
static Label format_grouped(double value)
{
    const double whole = round(fabs(value));
    if (whole < 1000)
        return format_label("%s%.0f", value <= -0.5 ? "-" : "", whole);
    return format_label("%s,%03.0f", format_grouped(copysign(floor(whole / 1000), value)).text,
                        fmod(whole, 1000));
}

/* From log10 of the size. */
static Label format_scientific(bool negative, double decades, int digits, bool trimmed)
{
    double exponent = floor(decades), mantissa = pow(10, decades - exponent);
    if (mantissa >= 10 - 5 * pow(10, -digits)) {
        mantissa = 1;
        exponent++;
    }
    const double front = negative ? -mantissa : mantissa;
    return trimmed ? format_label("%.*ge%.0f", digits, front, exponent)
                   : format_label("%.*fe%.0f", digits - 1, front, exponent);
}

/* Numbers from `whole` up to 99,999 have no fraction. */
static Label format_rounded(double value, int digits, double whole, bool trimmed)
{
    const double size = fabs(value);
    if (!isfinite(value))
        return isnan(value) ? DASH : format_label(value > 0 ? "∞" : "-∞");
    if (size == 0 || (size >= whole && size < 99999.5))
        return format_grouped(value);
    if (size < 0.001 || size >= whole)
        return format_scientific(value < 0, log10(size), digits, trimmed);
    return format_label(trimmed ? "%.*g" : "%#.*g", digits, value);
}

Label format_number(double value)
{
    return format_rounded(value, 3, 99.95, false);
}

Label format_exp(Nats log_value)
{
    if (!isfinite(log_value) || fabs(log_value) < 600)
        return format_number(exp(log_value));
    return format_scientific(false, log_value / M_LN10, 3, false);
}

Label format_count(double count)
{
    return fabs(count) < 99999.5 ? format_grouped(count) : format_number(count);
}

Label format_short(double value)
{
    return format_rounded(value, 4, 999.95, true);
}

Label format_whole(double value)
{
    if (fabs(value) < 99999.5)
        return format_grouped(value);
    const Label brief = format_scientific(value < 0, log10(fabs(value)), 12, true);
    const Label full = fabs(value) < 1e15 ? format_grouped(value) : brief;
    return strlen(full.text) <= strlen(brief.text) ? full : brief;
}

Label format_percent(Probability share)
{
    if (!isfinite(share))
        return DASH;
    if (share > 0 && share < 0.001)
        return (Label){"<0.1%"};
    if (share > 0.999 && share < 1)
        return (Label){">99.9%"};
    const bool near_an_end = (share > 0 && share < 0.0995) || (share > 0.9005 && share < 1);
    return format_label("%.*f%%", near_an_end, 100 * share);
}

Label format_duration(Nats log_seconds)
{
    static const struct {
        Seconds length;
        const char *name;
    } units[] = {{1e-3, "ms"},
                 {1, "s"},
                 {60, "min"},
                 {3600, "hours"},
                 {86400, "days"},
                 {SECONDS_A_YEAR, "years"},
                 {4.35e17, "ages of the universe"}};
    if (isnan(log_seconds))
        return DASH;
    if (log_seconds < log(units[0].length))
        return (Label){"<1 ms"};
    int unit = LENGTH(units) - 1;
    while (unit > 0 && log_seconds < log((unit > 1 ? 1.5 : 1) * units[unit].length))
        unit--;
    const Nats log_count = log_seconds - log(units[unit].length);
    if (log_count < log(9.95))
        return format_label("%.1f %s", exp(log_count), units[unit].name);
    const Label count = log_count < 11 ? format_count(exp(log_count)) : format_exp(log_count);
    return format_label("%.16s %s", count.text, units[unit].name);
}

const char *provenance_name(Provenance provenance)
{
    static const char *const names[] = {"simulated", "exact", "asymptotic"};
    return names[provenance];
}

Label format_place(double value, double width)
{
    const double digits = 3 + ceil(log10(fabs(value) / width));
    if (fabs(value) < 1e-7 * width)
        return format_label("0");
    return digits > 4 ? format_label("%.*g", (int)fmin(digits, 15), value) : format_short(value);
}

void append_short(char *out, size_t size, double value)
{
    text_append(out, size, "%s", format_short(value).text);
}
