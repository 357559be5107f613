/* The scene that one session leaves for the next. */
#include "app_state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RESUME_FILE "resume.md"
#define RESUME_MARK "<!-- lesson: " /* then SCENE.PAGE and the lesson, on the first line */
#define RESUME_MARK_END " -->\n"

/* The lesson comes back if it can still be read, and the scene in any case. */
static void resume_lesson(App *app, char *text)
{
    char *end = strstr(text, RESUME_MARK_END), *rest = text + strlen(RESUME_MARK);
    player_adopt(&app->player, NULL);
    if (!end || strncmp(text, RESUME_MARK, strlen(RESUME_MARK)) != 0)
        return;
    *end = '\0';
    char *place = word_take(&rest);
    const int scene = (int)(strtol(place, &place, 10) % MAX_PAGES);
    const int stage = (int)(strtol(place + (*place == '.'), NULL, 10) % MAX_PAGES);
    Error error;
    Lesson *lesson = lesson_load(rest, NULL, app->session.language, &error);
    player_adopt(&app->player, lesson);
    if (lesson)
        app->session.scene.page = lesson_page_at(lesson, scene - 1, stage - 1);
    else
        app->message = error;
}

bool resume_open(App *app, Error *error)
{
    const FilePath path = path_in_state(RESUME_FILE);
    if (access(path.text, F_OK) != 0)
        return error_refuse(error, "there is no scene to resume; start without --resume");
    char *text = file_read(path.text, LESSON_ROLE, error);
    const bool opened = text && player_open(&app->player, path.text, NULL, error);
    if (opened)
        resume_lesson(app, text);
    free(text);
    return opened;
}

static bool make_folders(FilePath path, Error *error)
{
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.text, 0700) != 0 && errno != EEXIST && access(path.text, F_OK) != 0)
            return error_fail(error, "cannot make '%.200s': %s", path.text, strerror(errno));
        *slash = '/';
    }
    return true;
}

static char *stored_text(const Player *player, const Scene *scene)
{
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    const LessonPage *page = player_page(player);
    if (page) {
        FilePath lesson;
        if (player->lesson->built_in != NOT_BUILT_IN ||
            !realpath(player->lesson->source.text, lesson.text))
            lesson = player->lesson->source;
        fprintf(out, RESUME_MARK "%d.%d %s" RESUME_MARK_END, page->scene + 1, page->stage + 1,
                lesson.text);
    }
    lesson_write(out, scene, NULL);
    return text_close(&buffer);
}

/* FNV-1a of what would be stored, but for the time warp's step, which moves by itself, and for the
 * pause, the focus and the zoom, which are only ways to look. */
Digest resume_digest(const Player *player)
{
    Scene scene = *session_settled_scene(player->session);
    scene.warp_playing = true;
    scene.paused = scene.zoomed = false;
    scene.focus = scene.current = 0;
    char *text = stored_text(player, &scene);
    const Digest digest = digest_add(0, text, strlen(text));
    free(text);
    return digest;
}

bool app_save_resume(App *app, Error *error)
{
    const FilePath path = path_in_state(RESUME_FILE);
    if (!app->stored && resume_digest(&app->player) == app->untouched &&
        access(path.text, F_OK) == 0)
        return true;
    char *text = stored_text(&app->player, session_settled_scene(&app->session));
    const bool saved =
        make_folders(path, error) && file_revise(path.text, LESSON_ROLE, text, strlen(text), error);
    free(text);
    app->stored |= saved;
    return saved;
}
