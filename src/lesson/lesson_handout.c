/* A lesson on paper. Without the answers, a scene stops at its question or before its reveal. */
#include "metastab/lesson/player.h"

#include "metastab/base/system.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIGURE_COLUMNS = 110, FIGURE_ROWS = 30, TEXT_COLUMNS = 80, TEXT_ROWS = 24 };
enum { TALLEST_FIGURE = 12 * MAX_SLOTS };

enum { FIGURE_HEAD_BYTES = 2048 }; /* of a PNG, which hold the start of its description */

typedef struct {
    Player *player;
    FILE *out;
    TextBuffer words; /* all of the author's that have been printed */
    const char *path; /* NULL where the figures are text */
    bool answers;
    int figures;
} Handout;

/* The author's bytes, but for control characters, which a terminal or TeX would obey. */
static void write_source(Handout *handout, const char *before, const char *text)
{
    FILE *out = handout->out;
    fprintf(handout->words.stream, "%s\n", text);
    fputs(before, out);
    if (!*before && !*text)
        return;
    for (const char *line = text; *line;) {
        const size_t length = strcspn(line, "\t\n"), size = 4 * length + 1;
        char *typed = memcpy(allocate(length + 1, 1), line, length), *visible = allocate(size, 1);
        text_visible(visible, size, typed);
        fprintf(out, "%s%.1s", visible, line + length);
        free(typed);
        free(visible);
        line += length + (line[length] != '\0');
    }
    fputs("\n\n", out);
}

/* The file's name as a link has it. */
static FilePath link_to(const char *path)
{
    FilePath link = {""};
    const char *slash = strrchr(path, '/');
    for (const char *at = slash ? slash + 1 : path; *at; at++)
        if (isalnum((unsigned char)*at) || strchr("-._", *at))
            text_append(link.text, sizeof link.text, "%c", *at);
        else
            text_append(link.text, sizeof link.text, "%%%02X", (unsigned char)*at);
    return link;
}

typedef struct {
    FilePath path;
    char origin[1024]; /* a comment in the file, by which the next edition knows it for its own */
} FigureFile;

static FigureFile figure_file(const char *handout, int number)
{
    FigureFile file;
    snprintf(file.path.text, sizeof file.path.text, "%.*s-%d.png",
             (int)strlen(handout) - (path_has_ending(handout, ".md") ? 3 : 0), handout, number);
    snprintf(file.origin, sizeof file.origin, "# figure %d of the handout %.900s\n", number,
             link_to(handout).text);
    return file;
}

static bool may_write_figure(const FigureFile *file, Error *error)
{
    struct stat status;
    if (lstat(file->path.text, &status) != 0)
        return file_check(file->path.text, error);
    char head[FIGURE_HEAD_BYTES];
    FILE *old = S_ISREG(status.st_mode) ? fopen(file->path.text, "rb") : NULL;
    const size_t size = old ? fread(head, 1, sizeof head, old) : 0;
    if (old)
        fclose(old);
    if (size && memmem(head, size, file->origin, strlen(file->origin)))
        return file_check(file->path.text, error);
    return error_refuse(error,
                        "a figure would replace '%.200s', which this handout did not make; "
                        "move it away, or give the handout another name",
                        file->path.text);
}

static bool write_figure(Handout *handout, Error *error)
{
    Session *session = handout->player->session;
    /* A sweep of the time warp is caught halfway. */
    if (session->scene.warp_playing)
        session->scene.warp_step = fmax(1, sqrt(warp_end(session_compose(session, true)->theory)));
    Screen *screen = session_compose(session, true);
    session->columns = handout->path ? FIGURE_COLUMNS : TEXT_COLUMNS;
    session->rows = handout->path ? FIGURE_ROWS : TEXT_ROWS;
    while (session->rows < TALLEST_FIGURE &&
           *screen_omissions(screen, session->columns, session->rows).text)
        session->rows++;
    if (!handout->path) {
        fputs("```text\n", handout->out);
        session_print(handout->out, session, screen);
        fputs("```\n\n", handout->out);
        return true;
    }
    const FigureFile file = figure_file(handout->path, ++handout->figures);
    fprintf(handout->out, "![Figure %d](%s)\n\n", handout->figures, link_to(file.path.text).text);
    return session_write_figure(session, screen, file.path.text, file.origin, error);
}

static bool is_printed(const Handout *handout, const LessonPage *page)
{
    bool asked = false, revealed = false;
    for (const LessonPage *before = page - page->stage; before <= page; before++) {
        asked |= before->role == ROLE_QUESTION;
        revealed |= before->role == ROLE_ANSWER;
    }
    return handout->answers || page->role == ROLE_QUESTION || !(asked || revealed);
}

/* Whether a printed page shows the work that is done on this one. */
static bool is_needed(const Handout *handout, const LessonPage *page)
{
    const Lesson *lesson = handout->player->lesson;
    bool needed = is_printed(handout, page);
    while (!needed && ++page < lesson->page + lesson->page_count && !page->fresh)
        needed = is_printed(handout, page);
    return needed;
}

static bool has_figure(const Handout *handout, const LessonPage *page)
{
    const Lesson *lesson = handout->player->lesson;
    const bool last = page + 1 == lesson->page + lesson->page_count || page[1].stage == 0;
    return is_printed(handout, page) &&
           (last || !is_printed(handout, page + 1) || page[1].role == ROLE_QUESTION);
}

static bool write_page(Handout *handout, Error *error)
{
    Player *player = handout->player;
    FILE *out = handout->out;
    const LessonPage *page = &player->lesson->page[player->session->scene.page];
    const bool watched = player->cues.claim_count > 0 || page->role != ROLE_ANSWER || page->fresh;
    session_run(player->session,
                watched && is_needed(handout, page) ? player_usual_work(player) : 0);
    if (page->stage == 0) {
        fprintf(out, "## %d.", page->scene + 1);
        write_source(handout, " ", page->heading.source);
    }
    if (!is_printed(handout, page))
        return true;
    write_source(handout, "", page->caption.source);
    write_source(handout, "", handout->answers ? page->notes.source : "");
    if (has_figure(handout, page) && !write_figure(handout, error))
        return false;
    if (!handout->answers && page->role == ROLE_QUESTION)
        fputs("*Your prediction:*\n\n&nbsp;\n\n&nbsp;\n\n", out);
    return true;
}

static bool write_lesson(Handout *handout, Error *error)
{
    const Lesson *lesson = handout->player->lesson;
    write_source(handout, "", lesson->front_matter);
    write_source(handout, "# ", lesson->title.source);
    write_source(handout, "", lesson->summary.source);
    write_source(handout, "", handout->answers ? lesson->notes.source : "");
    for (int page = 0; page < lesson->page_count; page++)
        if ((page > 0 && !player_go(handout->player, page, error)) || !write_page(handout, error))
            return false;
    fflush(handout->words.stream);
    char *cited = lesson_cited(lesson->definitions, handout->words.bytes);
    write_source(handout, "", cited + (*cited == '\n'));
    free(cited);
    return true;
}

/* Whatever would stop it is found before any work is done or any figure written. */
static bool check_pages(const Handout *handout, Error *error)
{
    const Lesson *lesson = handout->player->lesson;
    for (int page = 0, figures = 0; page < lesson->page_count; page++) {
        if (is_needed(handout, &lesson->page[page]) && !lesson_check_work(lesson, page, error))
            return false;
        if (!handout->path || !has_figure(handout, &lesson->page[page]))
            continue;
        const FigureFile file = figure_file(handout->path, ++figures);
        if (!may_write_figure(&file, error))
            return false;
    }
    return true;
}

/* A copy of a built-in lesson is not the input, but has the name that comes first to mind. */
static bool check_name(const char *path, Error *error)
{
    const char *ending = strrchr(path, '.');
    if (ending && !strchr(ending, '/') && !path_has_ending(path, ".md") &&
        !path_has_ending(path, ".markdown"))
        return error_refuse(error,
                            "a handout is Markdown, so '%.200s' must end in .md; pandoc "
                            "makes a PDF or a web page of that",
                            path);
    return lesson_check_output(path, error);
}

bool lesson_handout(Player *player, const char *path, bool answers, Error *error)
{
    const bool named = path && !file_is_stream(path);
    OutputFile file = {0};
    Handout handout = {.player = player, .answers = answers};
#ifdef HAVE_CAIRO
    handout.path = named ? path : NULL;
#endif
    const bool begun = file_begin(&file, path, error) && (!named || check_name(path, error)) &&
                       check_pages(&handout, error);
    handout.out = file.stream;
    text_open(&handout.words);
    const bool written = begun && write_lesson(&handout, error) && file_commit(&file, error);
    free(text_close(&handout.words));
    file_abandon(&file);
    return written;
}
