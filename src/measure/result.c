#include "result.h"

#include <float.h>
#include <math.h>

static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

void result_note(json_t *result, const char *field, const char *note)
{
    if (!note)
        return;
    if (!json_object_get(result, "notes"))
        json_object_set_new(result, "notes", json_object());
    json_object_set_new(json_object_get(result, "notes"), field, json_string(note));
}

void result_set(json_t *result, const char *field, double value, const char *reason)
{
    json_object_set_new(result, field, number_or_null(value));
    result_note(result, field, isfinite(value) ? NULL : reason);
}

void result_append(json_t *result, const char *field, double value, const char *reason)
{
    column_append(result, field, number_or_null(value));
    result_note(result, field, isfinite(value) ? NULL : reason);
}

void result_set_count(json_t *result, const char *field, Count count)
{
    json_object_set_new(result, field, json_integer((json_int_t)count));
}

void column_append(json_t *table, const char *column, json_t *value)
{
    if (!json_object_get(table, column))
        json_object_set_new(table, column, json_array());
    json_array_append_new(json_object_get(table, column), value);
}

static json_t *setting_value(const Spec *spec, SettingId id)
{
    /* Most readers hold a number in a double, so a larger seed is a string. */
    if (id == SETTING_SEED && spec->seed <= (Seed)1 << DBL_MANT_DIG)
        return json_integer((json_int_t)spec->seed);
    double values[MAX_LEVELS];
    const int count = spec_numbers(spec, id, values);
    if (count == 0 || id == SETTING_SEED) {
        char text[SETTINGS_BYTES];
        return json_string(spec_text(spec, id, text, sizeof text));
    }
    if (count == 1)
        return spec_row(spec, id)->kind == KIND_INTEGER ? json_integer(llround(values[0]))
                                                        : json_real(values[0]);
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_real(values[i]));
    return list;
}

json_t *result_new(const char *command, const Spec *spec)
{
    json_t *settings = json_object();
    EACH_SETTING (id)
        if (setting_row(id)->group != GROUP_VIEW && spec_uses(spec, id))
            json_object_set_new(settings, setting_row(id)->name, setting_value(spec, id));
    return json_pack("{ssso}", "command", command, "settings", settings);
}
