#include "metastab/measure/sweep.h"

#include "metastab/base/system.h"
#include "metastab/base/text.h"
#include "metastab/expression/formula.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_name(SweepAxis *axis, char *name, Error *error)
{
    static const char *const others[] = {[SWEPT_STEPS] = "steps", [SWEPT_AT] = "at"};
    name[strcspn(name, " ")] = '\0';
    axis->other = text_find(name, others, SWEPT_OTHERS);
    if (axis->other >= 0) {
        axis->setting = -1;
        axis->name = others[axis->other];
        return true;
    }
    axis->setting = setting_find(name, error);
    axis->name = axis->setting < 0 ? NULL : setting_row(axis->setting)->name;
    return axis->setting >= 0;
}

static bool read_range(SweepAxis *axis, char *values, Error *error)
{
    char *to = strchr(values, ':'), *count_text = strchr(to + 1, ':');
    if (!count_text)
        return error_refuse(error, "a range is FROM:TO:COUNT, as in 2:3:11");
    *to++ = *count_text++ = '\0';
    double count;
    if (!formula_value(count_text, NO_SCOPE, &count, error))
        return false;
    if (count < 1 || count > MAX_SWEEP_POINTS || count != floor(count))
        return error_refuse(error, "the count must be a whole number from 1 to the limit of %d",
                            MAX_SWEEP_POINTS);
    axis->is_range = true;
    axis->count = (int)count;
    axis->item[0] = values;
    axis->item[1] = to;
    return true;
}

static bool read_axis(SweepAxis *axis, const char *typed, Error *error)
{
    axis->text = text_respelled(typed, true, error);
    axis->item = allocate(MAX_SWEEP_POINTS, sizeof *axis->item);
    if (!axis->text)
        return false;
    char *values = strchr(axis->text, '=');
    if (!values)
        return error_refuse(error, "write NAME=LIST or NAME=FROM:TO:COUNT");
    *values++ = '\0';
    if (!read_name(axis, axis->text, error))
        return false;
    if (strchr(values, ':') && !strchr(values, '?'))
        return read_range(axis, values, error);
    axis->count = formula_split(values, axis->item, MAX_SWEEP_POINTS, error);
    return axis->count > 0;
}

bool sweep_read(SweepGrid *sweep, const char *const *axes, int count, Error *error)
{
    *sweep = (SweepGrid){.points = 1};
    while (sweep->axis_count < count) {
        const char *typed = axes[sweep->axis_count];
        SweepAxis *axis = &sweep->axis[sweep->axis_count++];
        if (!read_axis(axis, typed, error))
            return error_prefix(error, "--over %.40s: ", typed);
        for (const SweepAxis *earlier = sweep->axis; earlier < axis; earlier++)
            if (earlier->name == axis->name)
                return error_refuse(error, "--over names %s twice", axis->name);
        sweep->points *= axis->count;
        if (sweep->points > MAX_SWEEP_POINTS)
            return error_refuse(error, "the limit of a sweep is %d points", MAX_SWEEP_POINTS);
    }
    return true;
}

void sweep_release(SweepGrid *sweep)
{
    for (int i = 0; i < sweep->axis_count; i++) {
        free(sweep->axis[i].text);
        free(sweep->axis[i].item);
    }
}

/* A point of a range is a formula, so that its ends may follow other settings, as betac does. */
static bool write_value(const SweepAxis *axis, int index, char *out, Error *error)
{
    const bool whole = axis->setting < 0 || setting_row(axis->setting)->kind == KIND_INTEGER ||
                       setting_row(axis->setting)->kind == KIND_SEED;
    const int last = axis->count - 1;
    const int length =
        !axis->is_range || last == 0
            ? snprintf(out, POINT_TEXT_BYTES, "%s", axis->item[index])
            : snprintf(out, POINT_TEXT_BYTES, "%s(((%s)*%d+(%s)*%d)/%d)", whole ? "rint" : "",
                       axis->item[0], last - index, axis->item[1], index, last);
    /* A text is reported as it stands, so it is worked out here. */
    double value;
    if (axis->is_range && !whole && setting_row(axis->setting)->kind == KIND_TEXT &&
        formula_value(out, NO_SCOPE, &value, &(Error){0}))
        snprintf(out, POINT_TEXT_BYTES, "%.12g", value);
    return length < POINT_TEXT_BYTES ||
           error_refuse(error, "a value is limited to %d bytes", POINT_TEXT_BYTES - 1);
}

bool sweep_point(const SweepGrid *sweep, int index, const Settings *base, SweepPoint *point,
                 Error *error)
{
    *point = (SweepPoint){.settings = *base};
    for (int i = 0, stride = sweep->points; i < sweep->axis_count; i++) {
        const SweepAxis *axis = &sweep->axis[i];
        stride /= axis->count;
        const int place = index / stride % axis->count;
        text_append(point->label, sizeof point->label, "%s%s", i ? ", " : "", axis->name);
        if (axis->is_range)
            text_append(point->label, sizeof point->label, " point %d", place + 1);
        else
            text_append(point->label, sizeof point->label, " = %.20s", axis->item[place]);
        if (!write_value(axis, place, point->text[i], error))
            return false;
        if (axis->setting < 0)
            point->other[axis->other] = point->text[i];
        else if (!settings_set(&point->settings, (SettingId)axis->setting, point->text[i], error))
            return false;
    }
    Settings *settings = &point->settings;
    return settings_set(settings, SETTING_MODEL, settings_implied_model(settings), error) &&
           spec_resolve(&point->spec, settings, error);
}
