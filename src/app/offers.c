/* Completion, from the words that each command's usage gives. */
#include "prompt.h"

#include "metastab/lesson/lesson.h"
#include "metastab/scene/themes.h"

#include <ctype.h>
#include <glob.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Offers *offers;
    const Session *session;
    const char *typed;    /* the word so far */
    const char *previous; /* the word before it */
} Completion;

static void offer(const Completion *completion, const char *word, const char *help)
{
    Offers *offers = completion->offers;
    if (offers->count == MAX_OFFERS || strlen(word) >= OFFER_BYTES ||
        strncasecmp(word, completion->typed, strlen(completion->typed)) != 0)
        return;
    snprintf(offers->word[offers->count], OFFER_BYTES, "%s", word);
    offers->entry[offers->count] = (Entry){offers->word[offers->count], help};
    offers->count++;
}

static void offer_each(const Completion *completion, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        offer(completion, words[i], "");
}

static void offer_settings(const Completion *completion)
{
    EACH_SETTING (id)
        offer(completion, setting_row(id)->name, setting_row(id)->help);
}

static void offer_values(const Completion *completion)
{
    const int id = setting_find(completion->previous, &(Error){0});
    if (id < 0)
        return;
    const Setting *row = setting_row(id);
    for (int i = 0; i < row->choice_count; i++)
        offer(completion, row->choices[i],
              row->spelled_out ? row->spelled_out(row->choices[i]) : "");
    if (id == SETTING_BETA) {
        offer(completion, "betac", "the critical point");
        offer(completion, "betas", "where the ordered wells appear");
    }
    if (id == SETTING_THEME) {
        ThemeNames names;
        theme_list(&names);
        offer_each(completion, names.name, names.count);
    }
    if (!setting_offers(row, "default"))
        offer(completion, "default", row->fallback ? row->fallback : row->usual);
}

static void offer_files(const Completion *completion)
{
    FilePath pattern = path_typed(completion->typed);
    const size_t stem = strlen(pattern.text);
    if (strpbrk(pattern.text, "*?[\\"))
        return;
    text_append(pattern.text, sizeof pattern.text, "*");
    glob_t found = {0};
    if (glob(pattern.text, GLOB_MARK, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc && i < MAX_OFFERS; i++) {
            char word[OFFER_BYTES + 1] = "";
            text_append(word, sizeof word, "%s%s", completion->typed, found.gl_pathv[i] + stem);
            offer(completion, word, "");
        }
    globfree(&found);
}

/* A word of a command's usage: itself, or in capitals a kind of value. */
static void offer_usage(const Completion *completion, const char *word)
{
    const PanelType *focused = scene_focused_panel(&completion->session->scene);
    if (islower((unsigned char)*word))
        offer(completion, word, "");
    else if (!strcmp(word, "SETTING"))
        offer_settings(completion);
    else if (!strcmp(word, "VALUE"))
        offer_values(completion);
    else if (!strcmp(word, "FILE"))
        offer_files(completion);
    else if (!strcmp(word, "VIEW"))
        offer_each(completion, focused->views, focused->view_count);
    else if (!strcmp(word, "AXIS"))
        offer_each(completion, scaling_axis_names, LENGTH(scaling_axis_names));
    else if (!strcmp(word, "MEASURE"))
        offer_each(completion, scaling_measure_names, LENGTH(scaling_measure_names));
    else if (!strcmp(word, "PANEL"))
        for (int i = 0; i < panel_type_count; i++)
            offer(completion, panel_types[i]->name, panel_types[i]->help);
    else if (!strcmp(word, "LESSON"))
        for (int i = 0; lesson_builtin_name(i); i++)
            offer(completion, lesson_builtin_name(i), "");
}

static void offer_argument(const Completion *completion, const Command *command, int index)
{
    char usage[OFFER_BYTES], *rest = usage;
    snprintf(usage, sizeof usage, "%s", command->arguments);
    char *wanted = word_take(&rest);
    for (; index > 0 && !strstr(wanted, "..."); index--)
        wanted = word_take(&rest);
    for (const char *word; (word = strtok_r(wanted, "[]|.", &rest)); wanted = NULL)
        offer_usage(completion, word);
}

static void offer_first_words(const Completion *completion)
{
    const Command *command;
    for (int i = 0; (command = command_at(completion->session->language, i)); i++)
        if (!command->only)
            offer(completion, command->name, command->help);
    offer_settings(completion);
}

SettingId typed_text_setting(const char *line, size_t cursor, Language language, const char **value)
{
    const char *statement = line;
    for (size_t length;
         (length = statement_length(statement, language)) < (size_t)(line + cursor - statement);)
        statement += length + 1;
    const SettingId id = statement_text_setting(statement, value);
    return *value <= line + cursor && *value > statement && strchr(" =:", (*value)[-1])
               ? id
               : NO_SETTING;
}

/* The text as it stands comes first, to be edited. */
static void offer_present_text(Offers *offers, const Session *session, SettingId id)
{
    enum { SHOWN = 40 };
    const Scene *scene = session_settled_scene(session);
    const int chain = scene_chain_using(scene, id);
    const Spec *spec = scene_spec(scene, chain < 0 ? 0 : chain);
    const Setting *row = spec_row(spec, id);
    const bool named = spec_choice(spec, id) < row->choice_count;
    if (chain < 0 || spec_leaves_open(spec, id) || (named && !row->spelled_out))
        return;
    const char *text = spec_text(spec, id, offers->word[0], OFFER_BYTES);
    offers->whole = named ? row->spelled_out(text) : text;
    EACH_SETTING (other)
        if (named && row->brings(text, setting_row(other)->name) &&
            !*settings_get(&scene->chain[chain].setup.settings, other)) {
            char value[OFFER_BYTES];
            text_append(offers->sequel, OFFER_BYTES, "; %s = %s", setting_row(other)->name,
                        spec_text(spec, other, value, sizeof value));
        }
    text_excerpt(offers->word[0], OFFER_BYTES, offers->whole, SHOWN, "");
    offers->entry[offers->count++] = (Entry){offers->word[0], "as it is; Tab to edit it"};
}

void offers_find(Offers *offers, const char *line, size_t cursor, const Session *session)
{
    offers->count = 0;
    offers->whole = NULL;
    *offers->sequel = '\0';
    if (cursor >= LINE_BYTES)
        return;
    char text[LINE_BYTES], before[LINE_BYTES], *rest = NULL;
    snprintf(text, sizeof text, "%.*s", (int)cursor, line);
    const char *value;
    const SettingId id = typed_text_setting(line, cursor, session->language, &value);
    if (id != NO_SETTING) {
        offers->begin = (size_t)(value - line);
        if (!*value)
            offer_present_text(offers, session, id);
        offer_values(&(Completion){offers, session, text + offers->begin, setting_row(id)->name});
        return;
    }
    size_t begin = cursor;
    while (begin > 0 && !strchr(" =;", text[begin - 1]))
        begin--;
    offers->begin = begin;

    snprintf(before, sizeof before, "%.*s", (int)begin, line);
    char *semicolon = strrchr(before, ';');
    const char *first = strtok_r(semicolon ? semicolon + 1 : before, " =", &rest);
    Completion completion = {offers, session, text + begin, first};
    int index = 0;
    for (const char *word; first && (word = strtok_r(NULL, " =", &rest)); index++)
        completion.previous = word;
    if (!first)
        offer_first_words(&completion);
    else if (command_named(session->language, first) &&
             setting_find(first, &(Error){0}) == NO_SETTING)
        offer_argument(&completion, command_named(session->language, first), index);
    else if (index == 0)
        offer_values(&completion);
}
