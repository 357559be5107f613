/* A lesson on paper. Without the answers, a scene stops at its question or before its reveal. */
#include "metastab/app/lessons.h"

#include "metastab/base/file.h"
#include "metastab/base/text.h"

#include "session.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { FIGURE_COLUMNS = 110, FIGURE_ROWS = 30, TEXT_COLUMNS = 80, TEXT_ROWS = 24 };

typedef struct {
    App *app;
    FILE *out;
    Path stem; /* of the figures' files; "" for figures in text */
    bool answers;
    int figures;
} Handout;

/* Headings and summaries are plain text, and must stay so. */
static void write_escaped(FILE *out, const char *text)
{
    for (; *text; text++)
        fprintf(out, "%s%c", strchr("\\`*_[]<>&#", *text) ? "\\" : "", *text);
}

static void write_link(FILE *out, const char *path)
{
    const char *slash = strrchr(path, '/');
    for (const char *at = slash ? slash + 1 : path; *at; at++)
        if (isalnum((unsigned char)*at) || strchr("-._", *at))
            fputc(*at, out);
        else
            fprintf(out, "%%%02X", (unsigned char)*at);
}

static bool write_figure(Handout *handout, Error *error)
{
    App *app = handout->app;
    /* A sweep of the time warp is caught halfway. */
    if (app->scene.warp_playing)
        app->scene.warp_step = fmax(1, sqrt(warp_end(app_screen(app)->theory)));
    Screen screen = *app_screen(app);
    screen.caption = (Caption){0};
    screen.hints.count = 0;
    if (!*handout->stem.text) {
        fputs("```text\n", handout->out);
        app_print(handout->out, app, &screen);
        fputs("```\n\n", handout->out);
        return true;
    }
    Path path = handout->stem;
    text_append(path.text, sizeof path.text, "-%d.png", ++handout->figures);
    fprintf(handout->out, "![Figure %d](", handout->figures);
    write_link(handout->out, path.text);
    fputs(")\n\n", handout->out);
    return app_write_figure(app, &screen, path.text, error);
}

static bool is_printed(const Handout *handout, const Page *page)
{
    bool asked = false, revealed = false;
    for (const Page *before = page - page->stage; before <= page; before++) {
        asked |= before->role == ROLE_QUESTION;
        revealed |= before->role == ROLE_ANSWER;
    }
    return handout->answers || page->role == ROLE_QUESTION || !(asked || revealed);
}

/* Whether a printed page shows the work that is done on this one. */
static bool is_needed(const Handout *handout, const Page *page)
{
    const Lesson *lesson = handout->app->lesson;
    bool needed = is_printed(handout, page);
    while (!needed && ++page < lesson->page + lesson->page_count && !page->fresh)
        needed = is_printed(handout, page);
    return needed;
}

static bool write_page(Handout *handout, Error *error)
{
    App *app = handout->app;
    FILE *out = handout->out;
    const Page *page = &app->lesson->page[app->scene.page];
    const bool last = app->scene.page + 1 == app->lesson->page_count || page[1].stage == 0;
    const bool watched = app->cues.claim_count > 0 || page->role != ROLE_ANSWER || page->fresh;
    app_run(app, watched && is_needed(handout, page) ? app_usual_work(app) : 0);
    if (page->stage == 0) {
        fprintf(out, "## %d. ", page->scene + 1);
        write_escaped(out, page->heading);
        fputs("\n\n", out);
    }
    if (!is_printed(handout, page))
        return true;
    if (*page->caption_source)
        fprintf(out, "%s\n\n", page->caption_source);
    if (handout->answers && *page->notes_source)
        fprintf(out, "%s\n\n", page->notes_source);
    if ((last || !is_printed(handout, page + 1) || page[1].role == ROLE_QUESTION) &&
        !write_figure(handout, error))
        return false;
    if (!handout->answers && page->role == ROLE_QUESTION)
        fputs("*Your prediction:*\n\n&nbsp;\n\n&nbsp;\n\n", out);
    return true;
}

static Path figure_stem(const char *path)
{
    Path stem = {""};
#ifdef HAVE_CAIRO
    if (path && strcmp(path, "-") != 0)
        snprintf(stem.text, sizeof stem.text, "%.*s",
                 (int)strlen(path) - (path_has_ending(path, ".md") ? 3 : 0), path);
#else
    (void)path;
#endif
    return stem;
}

static bool write_lesson(Handout *handout, Error *error)
{
    App *app = handout->app;
    const bool text = !*handout->stem.text;
    app_resize(app, text ? TEXT_COLUMNS : FIGURE_COLUMNS, text ? TEXT_ROWS : FIGURE_ROWS);
    fputs("# ", handout->out);
    write_escaped(handout->out, app->lesson->title);
    fputs("\n\n", handout->out);
    write_escaped(handout->out, app->lesson->summary);
    fputs(*app->lesson->summary ? "\n\n" : "", handout->out);
    for (int page = 0; page < app->lesson->page_count; page++)
        if ((page > 0 && !lesson_go(app, page, error)) || !write_page(handout, error))
            return false;
    return true;
}

bool lessons_handout(const AppOptions *options, const char *path, bool answers, Error *error)
{
    OutputFile file;
    if (!file_begin(&file, path, error))
        return false;
    Handout handout = {app_new(options, error), file.stream, figure_stem(path), answers, 0};
    const bool written = handout.app && write_lesson(&handout, error) && file_commit(&file, error);
    file_abandon(&file);
    app_free(handout.app);
    return written;
}
