/* Settings, models and chains in few words. */
#include "metastab/panel/panels.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { VALUE_BYTES = 96, NAME_BYTES = 128 };

static bool same_setting(const Spec *a, const Spec *b, SettingId id)
{
    if (!spec_uses(a, id) || !spec_uses(b, id) || !spec_differs(a, b, id))
        return true;
    /* Lists of another length, such as a zero field for each colour, may still read the same. */
    char first[VALUE_BYTES], second[VALUE_BYTES];
    setting_value(a, id, first, sizeof first);
    setting_value(b, id, second, sizeof second);
    return setting_row(id)->kind == KIND_LIST && strcmp(first, second) == 0;
}

int screen_rivals(const Screen *screen, int chain, int chains[MAX_CHAINS])
{
    int count = 0;
    for (int other = 0; other < screen->chain_count; other++)
        if (screen->race[other] == screen->race[chain])
            chains[count++] = other;
    return count;
}

int screen_namesakes(const Screen *screen, int chain, int chains[MAX_CHAINS])
{
    int count = 0;
    for (int other = 0; other < screen->chain_count; other++)
        if (screen->spec[other]->model.id == screen->spec[chain]->model.id)
            chains[count++] = other;
    return count;
}

void setting_value(const Spec *spec, SettingId id, char *out, size_t size)
{
    static const ValueStyle style = {append_short, ", ", .merges = true, .typed_list = "custom"};
    spec_show(spec, id, &style, out, size);
}

Label well_name(const Model *model, int well, int width)
{
    const char *name = model->wells[well].name, *number = strchr(name, ' ');
    Label label;
    if ((int)strlen(name) > width && number)
        snprintf(label.text, sizeof label.text, "%s", number + 1);
    else
        snprintf(label.text, sizeof label.text, "%.*s",
                 (int)strlen(name) <= int_max(width, 5) ? (int)strlen(name) : 3, name);
    return label;
}

Label level_label(const Ladder *ladder, int level)
{
    const double t = ladder->level[level].t;
    Label label;
    if (t > 0 && t < 0.001) {
        const double decade = floor(log10(t) - log10(0.95));
        snprintf(label.text, sizeof label.text, "%.0fe%.0f", t / pow(10, decade), decade);
    } else if (t > 0 && t < 0.9995 && (t < 0.01 || ladder->level[0].t > 0.8))
        snprintf(label.text, sizeof label.text, ".%03ld", lround(1000 * t));
    else
        snprintf(label.text, sizeof label.text, "%.2f", t);
    return label;
}

Label model_title(const Spec *spec)
{
    Label title;
    const char *name = spec->model.type->name;
    snprintf(title.text, sizeof title.text, "%c%s", toupper((unsigned char)name[0]), name + 1);
    return title;
}

const char *story_title(const PanelType *type)
{
    return type == &simplex_panel     ? "A magnet, with three wells"
           : type == &histogram_panel ? "A line, with two wells"
                                      : "The temperature of one walker on the line";
}

bool setting_is_unusual(const Spec *spec, SettingId id)
{
    char value[VALUE_BYTES];
    setting_value(spec, id, value, sizeof value);
    return setting_row(id)->fallback && strcmp(value, setting_row(id)->fallback) != 0;
}

static void append_to_title(const Spec *spec, SettingId id, char *out, size_t size)
{
    char value[VALUE_BYTES];
    setting_value(spec, id, value, sizeof value);
    const char *landmark = id == SETTING_BETA ? beta_landmark(&spec->model) : NULL;
    text_append(out, size, "  %s=%s", setting_row(id)->symbol, landmark ? landmark : value);
}

void model_summary(const Spec *spec, char *out, size_t size)
{
    snprintf(out, size, "%s", model_title(spec).text);
    EACH_SETTING (id)
        if (spec_uses(spec, id) && setting_has(id, IN_TITLE))
            append_to_title(spec, id, out, size);
    append_to_title(spec, SETTING_BETA, out, size);
    EACH_SETTING (id)
        if (spec_uses(spec, id) && setting_has(id, TITLE_IF_SET) && setting_is_unusual(spec, id))
            append_to_title(spec, id, out, size);
}

bool setting_distinguishes(const Screen *screen, int chain, SettingId id)
{
    const Spec *spec = screen->spec[chain];
    if (setting_row(id)->group == GROUP_VIEW || !spec_uses(spec, id))
        return false;
    int namesakes[MAX_CHAINS];
    const int count = screen_namesakes(screen, chain, namesakes);
    for (int i = 0; i < count; i++) {
        const Spec *other = screen->spec[namesakes[i]];
        /* The default `hottest` follows the ladder's shape, which then tells the difference. */
        const bool follows = id == SETTING_HOTTEST && !same_setting(spec, other, SETTING_LADDER);
        if (!follows && !same_setting(spec, other, id))
            return true;
    }
    return false;
}

/* Choices that would mean nothing alone keep their setting's name. */
static void append_setting(const Spec *spec, SettingId id, char *out, size_t size)
{
    const char *suffix = setting_row(id)->suffix;
    char value[VALUE_BYTES];
    setting_value(spec, id, value, sizeof value);
    text_append(out, size, "%s", out[0] ? ", " : "");
    if (suffix)
        text_append(out, size, "%s%s", value, suffix);
    else
        text_append(out, size, "%s %s", setting_row(id)->symbol, value);
}

/* The method comes first, unless all namesakes share it and more tells them apart. On a ladder, no
 * dampening and the Metropolis move go without saying. */
void chain_name(const Screen *screen, int chain, char *out, size_t size)
{
    const Spec *spec = screen->spec[chain];
    const SettingId method = !spec->scheme->laddered ? SETTING_MOVE : SETTING_SCHEME;
    const bool dampened =
        spec_uses(spec, SETTING_DAMPENING) && spec->ladder.dampening != DAMPENING_NONE;
    char rest[4 * VALUE_BYTES] = "";
    EACH_SETTING (id)
        if (id != method && id != SETTING_SCHEME && id != SETTING_DAMPENING &&
            (id != SETTING_MOVE || setting_is_unusual(spec, id)) &&
            setting_distinguishes(screen, chain, id))
            append_setting(spec, id, rest, sizeof rest);
    out[0] = '\0';
    const bool dampening_differs = setting_distinguishes(screen, chain, SETTING_DAMPENING);
    if (!rest[0] || setting_distinguishes(screen, chain, SETTING_SCHEME) ||
        setting_distinguishes(screen, chain, method))
        append_setting(spec, method, out, size);
    if (dampened && (dampening_differs || out[0]))
        append_setting(spec, SETTING_DAMPENING, out, size);
    if (rest[0])
        text_append(out, size, "%s%s", out[0] ? ", " : "", rest);
}

static bool another_name_ends_with(const Screen *screen, int chain, const char *end)
{
    int namesakes[MAX_CHAINS];
    for (int i = screen_namesakes(screen, chain, namesakes); i-- > 0;) {
        char name[NAME_BYTES];
        chain_name(screen, namesakes[i], name, sizeof name);
        const size_t length = strlen(name);
        if (namesakes[i] != chain && length >= strlen(end) &&
            !strcmp(name + length - strlen(end), end))
            return true;
    }
    return false;
}

void chain_badge(const Screen *screen, int chain, int width, char *out, size_t size)
{
    char name[NAME_BYTES];
    chain_name(screen, chain, name, sizeof name);
    const char *kept = name;
    while (text_columns(kept) + 2 > width) {
        const char *comma = strstr(kept, ", ");
        if (!comma || !isalpha((unsigned char)comma[2]) ||
            another_name_ends_with(screen, chain, comma + 2))
            break;
        kept = comma + 2;
    }
    snprintf(out, size, "%s %s", marker_text((Marker)chain), kept);
}
