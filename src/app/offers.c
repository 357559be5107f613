/* Completion, from the words that each command's usage gives. */
#include "metastab/app/prompt.h"

#include "metastab/app/lessons.h"
#include "metastab/base/text.h"
#include "metastab/exact/theory.h"
#include "metastab/scene/themes.h"

#include "metastab/scene/command.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Offers *offers;
    const Scene *scene;
    const char *typed;    /* the word so far */
    const char *previous; /* the word before it */
} Search;

static void offer(const Search *search, const char *word, const char *help)
{
    Offers *offers = search->offers;
    if (offers->count == MAX_OFFERS || strlen(word) >= OFFER_BYTES ||
        strncasecmp(word, search->typed, strlen(search->typed)) != 0)
        return;
    snprintf(offers->word[offers->count], OFFER_BYTES, "%s", word);
    offers->entry[offers->count] = (Entry){offers->word[offers->count], help};
    offers->count++;
}

static void offer_each(const Search *search, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        offer(search, words[i], "");
}

static void offer_settings(const Search *search)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        offer(search, setting_table[id].name, setting_table[id].help);
}

static void offer_values(const Search *search)
{
    Error unused;
    const int id = setting_find(search->previous, &unused);
    if (id < 0)
        return;
    offer_each(search, setting_table[id].choices, setting_table[id].choice_count);
    if (id == SETTING_BETA) {
        offer(search, "betac", "the critical point");
        offer(search, "betas", "where the ordered wells appear");
    }
    if (id == SETTING_THEME) {
        ThemeNames names;
        theme_list(&names);
        offer_each(search, names.name, names.count);
    }
    offer(search, "default",
          setting_table[id].fallback ? setting_table[id].fallback : setting_table[id].usual);
}

static void offer_panels(const Search *search)
{
    for (int i = 0; i < panel_type_count; i++)
        offer(search, panel_types[i]->name, panel_types[i]->help);
}

static void offer_views(const Search *search)
{
    const PanelType *panel = search->scene->slots.slot[search->scene->focus].panel;
    offer_each(search, panel->views, panel->view_count);
}

static void offer_axes(const Search *search)
{
    offer_each(search, scaling_axis_names, LENGTH(scaling_axis_names));
}

static void offer_measures(const Search *search)
{
    offer_each(search, scaling_measure_names, LENGTH(scaling_measure_names));
}

static void offer_lessons(const Search *search)
{
    for (int i = 0; lesson_builtin_name(i); i++)
        offer(search, lesson_builtin_name(i), "");
}

static void offer_files(const Search *search)
{
    Path pattern = path_typed(search->typed);
    const size_t stem = strlen(pattern.text);
    if (strpbrk(pattern.text, "*?[\\"))
        return;
    text_append(pattern.text, sizeof pattern.text, "*");
    glob_t found = {0};
    if (glob(pattern.text, GLOB_MARK, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc && i < MAX_OFFERS; i++) {
            char word[OFFER_BYTES + 1];
            snprintf(word, sizeof word, "%s%s", search->typed, found.gl_pathv[i] + stem);
            offer(search, word, "");
        }
    globfree(&found);
}

static const struct {
    const char *name;
    void (*offer)(const Search *search);
} values[] = {
    {"SETTING", offer_settings}, {"VALUE", offer_values}, {"PANEL", offer_panels},
    {"VIEW", offer_views},       {"AXIS", offer_axes},    {"MEASURE", offer_measures},
    {"LESSON", offer_lessons},   {"FILE", offer_files},
};

static void offer_argument(const Search *search, const Command *command, int index)
{
    char usage[OFFER_BYTES], *rest = usage;
    snprintf(usage, sizeof usage, "%s", command->arguments);
    char *wanted = word_take(&rest);
    for (; index > 0 && !strstr(wanted, "..."); index--)
        wanted = word_take(&rest);
    for (const char *word = strtok_r(wanted, "[]|.", &rest); word;
         word = strtok_r(NULL, "[]|.", &rest)) {
        if (islower((unsigned char)*word))
            offer(search, word, "");
        for (int i = 0; i < LENGTH(values); i++)
            if (!strcmp(word, values[i].name))
                values[i].offer(search);
    }
}

static void offer_first_words(const Search *search)
{
    for (int i = 0; command_at(i); i++)
        if (!command_at(i)->only)
            offer(search, command_at(i)->name, command_at(i)->help);
    offer_settings(search);
}

void offers_find(Offers *offers, const char *line, size_t cursor, const Scene *scene)
{
    char text[LINE_BYTES], before[LINE_BYTES], *rest = NULL;
    snprintf(text, sizeof text, "%.*s", (int)cursor, line);
    size_t begin = cursor;
    while (begin > 0 && !strchr(" =;", text[begin - 1]))
        begin--;
    offers->begin = begin;
    offers->count = 0;

    snprintf(before, sizeof before, "%.*s", (int)begin, line);
    char *semicolon = strrchr(before, ';');
    const char *first = strtok_r(semicolon ? semicolon + 1 : before, " =", &rest);
    Search search = {offers, scene, text + begin, first};
    int index = 0;
    for (const char *word; first && (word = strtok_r(NULL, " =", &rest)); index++)
        search.previous = word;
    if (!first)
        offer_first_words(&search);
    else if (command_named(first))
        offer_argument(&search, command_named(first), index);
    else if (index == 0)
        offer_values(&search);
}
