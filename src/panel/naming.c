/* Settings, models and chains in few words. */
#include "metastab/panel/panels.h"

#include <ctype.h>
#include <string.h>

enum { VALUE_BYTES = 96, NAME_BYTES = 128 };

static bool same_setting(const Spec *a, const Spec *b, SettingId id)
{
    if (!spec_uses(a, id) || !spec_uses(b, id) || !spec_differs(a, b, id))
        return true;
    /* Lists of another length, such as a zero field for each colour, may still read the same. */
    return spec_row(a, id)->kind == KIND_LIST &&
           strcmp(setting_wording(a, id).text, setting_wording(b, id).text) == 0;
}

static bool are_namesakes(const Screen *screen, int chain, int other)
{
    return other != chain && screen->spec[other]->model.type == screen->spec[chain]->model.type;
}

bool has_namesake(const Screen *screen, int chain)
{
    for (int other = 0; other < screen->chain_count; other++)
        if (are_namesakes(screen, chain, other))
            return true;
    return false;
}

Wording setting_wording(const Spec *spec, SettingId id)
{
    static const ValueStyle style = {append_short, ", ", .merges = true, .typed_list = "custom"};
    Wording value = {""};
    spec_show(spec, id, &style, value.text, VALUE_BYTES);
    return value;
}

Label well_name(const Model *model, int well, int width)
{
    const char *name = model->wells[well].name, *number = strchr(name, ' ');
    const int length = (int)strlen(name);
    if (length > width && number)
        return format_label("%s", number + 1);
    return format_label("%.*s", length <= int_max(width, 5) ? length : 3, name);
}

Label level_label(const Ladder *ladder, int level)
{
    const double t = ladder->level[level].t;
    if (t > 0 && t < 0.001) {
        const double decade = floor(log10(t) - log10(0.95));
        return format_label("%.0fe%.0f", t / pow(10, decade), decade);
    }
    if (t > 0 && t < 0.9995 && (t < 0.01 || ladder->level[0].t > 0.8))
        return format_label(".%03ld", lround(1000 * t));
    return format_label("%.2f", t);
}

Label level_name(const Ladder *ladder, int level)
{
    return format_label("t=%s", level_label(ladder, level).text);
}

Label model_title(const Spec *spec)
{
    const char *name = spec->model.type->name;
    return format_label("%c%s", toupper((unsigned char)name[0]), name + 1);
}

bool setting_is_unusual(const Spec *spec, SettingId id)
{
    const bool is_text = setting_row(id)->kind == KIND_TEXT;
    const char *usual =
        (id < COMMON_SETTINGS && !is_text ? setting_row(id) : spec_row(spec, id))->fallback;
    return usual ? strcmp(setting_wording(spec, id).text, usual) != 0
                 : is_text && !spec_leaves_open(spec, id);
}

static void append_to_title(const Spec *spec, SettingId id, Wording *title)
{
    const char *landmark = id == SETTING_BETA ? beta_landmark(&spec->model) : NULL;
    const Wording value = setting_wording(spec, id);
    text_append(title->text, sizeof title->text, "  %s=%s", spec_row(spec, id)->symbol,
                landmark ? landmark : value.text);
}

Wording model_summary(const Spec *spec)
{
    Wording title = {""};
    format_phrase(title.text, "%s", model_title(spec).text);
    EACH_SETTING (id)
        if (spec_has_trait(spec, id, IN_TITLE))
            append_to_title(spec, id, &title);
    append_to_title(spec, SETTING_BETA, &title);
    EACH_SETTING (id)
        if (spec_has_trait(spec, id, TITLE_IF_SET) && setting_is_unusual(spec, id))
            append_to_title(spec, id, &title);
    return title;
}

bool setting_distinguishes(const Screen *screen, int chain, SettingId id)
{
    const Spec *spec = screen->spec[chain];
    if (setting_row(id)->group == GROUP_VIEW)
        return false;
    for (int i = 0; i < screen->chain_count; i++) {
        const Spec *other = screen->spec[i];
        /* The default `hottest` follows the ladder's shape, which then tells the difference. */
        if (are_namesakes(screen, chain, i) && !same_setting(spec, other, id) &&
            (id != SETTING_HOTTEST || same_setting(spec, other, SETTING_LADDER)))
            return true;
    }
    return false;
}

/* Choices that would mean nothing alone keep their setting's name. */
static void append_setting(const Spec *spec, SettingId id, char *out, size_t size)
{
    const Setting *row = spec_row(spec, id);
    text_append(out, size, "%s", out[0] ? ", " : "");
    if (row->suffix)
        text_append(out, size, "%s%s", setting_wording(spec, id).text, row->suffix);
    else
        text_append(out, size, "%s %s", row->symbol, setting_wording(spec, id).text);
}

/* The method comes first, unless all namesakes share it and more tells them apart. On a ladder, no
 * dampening and the Metropolis move go without saying. */
static void chain_name(const Screen *screen, int chain, char *out, size_t size)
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
    for (int other = 0; other < screen->chain_count; other++) {
        char name[NAME_BYTES] = "";
        if (are_namesakes(screen, chain, other))
            chain_name(screen, other, name, sizeof name);
        if (strlen(name) >= strlen(end) && !strcmp(name + strlen(name) - strlen(end), end))
            return true;
    }
    return false;
}

Wording chain_badge(const Screen *screen, int chain, int width)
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
    Wording badge = {""};
    format_phrase(badge.text, "%s %s", marker_text((Marker)chain), kept);
    return badge;
}
