#include "metastab/lesson/player.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define USUAL_SHOWING 5.0    /* seconds */
#define USUAL_TOTAL_WORK 2e8 /* at most, of all walkers */
#define LETTERS_A_SECOND 18.0
#define SHORTEST_PAGE 6.0
#define LONGEST_RUN 15.0

const Lesson *player_lesson(const Player *player)
{
    return player->session->scene.page == NO_PAGE ? NULL : player->lesson;
}

const LessonPage *player_page(const Player *player)
{
    return player_lesson(player) && !player->lesson->bare
               ? &player->lesson->page[player->session->scene.page]
               : NULL;
}

/* Zero for what is not a regular file. */
static FileStamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (FileStamp){0};
#ifdef __APPLE__
    const struct timespec written = status.st_mtimespec;
#else
    const struct timespec written = status.st_mtim;
#endif
    return (FileStamp){status.st_ino, (uint64_t)status.st_size, (uint64_t)written.tv_sec,
                       (uint64_t)written.tv_nsec};
}

void player_adopt(Player *player, Lesson *lesson)
{
    lesson_free(player->lesson);
    player->lesson = lesson;
    player->session->scene.page = NO_PAGE;
    player->cues = (Cues){0};
    history_forget_pages(&player->session->history);
    if (lesson)
        player->stamp = stamp_of(lesson->source.text);
}

Steps player_usual_work(const Player *player)
{
    const Scene *scene = &player->session->scene;
    Steps stated = 0;
    for (int i = 0; i < player->cues.claim_count; i++)
        if (player->cues.claim[i].after > stated)
            stated = player->cues.claim[i].after;
    if (stated > 0 || (scene->paused && player->session->engine.request != REQUEST_SEEK))
        return stated;
    const double most = USUAL_TOTAL_WORK / scene_walkers(scene);
    return (Steps)(scene->paused ? most
                                 : fmin(USUAL_SHOWING * scene->display.spec.view.speed, most));
}

Seconds player_page_time(const Player *player)
{
    const Scene *scene = &player->session->scene;
    const double speed = scene->display.spec.view.speed, work = (double)player_usual_work(player);
    const Seconds reading = (double)strlen(player_page(player)->caption.plain) / LETTERS_A_SECOND;
    const bool open_ended = scene->warp_playing || (work > 0 && isinf(speed));
    const Seconds running = open_ended ? LONGEST_RUN : fmin(work / speed + 1, LONGEST_RUN);
    return fmax(SHORTEST_PAGE, fmax(reading, running));
}

/* The next page works on the running scene, unless the presenter's changes have made it unfit. */
static bool go(Player *player, int page, bool onwards, Undoing undoing, Error *error)
{
    Edit edit;
    Cues cues;
    session_edit(player->session, &edit, FROM_FILE, &cues);
    if (!onwards || !lesson_turn(player->lesson, page, &edit, &(Error){0})) {
        session_edit(player->session, &edit, FROM_FILE, &cues);
        if (!lesson_set_up(player->lesson, page, &edit, error))
            return false;
    }
    session_commit(player->session, &edit, undoing);
    player->cues = cues;
    player->turned = true;
    return true;
}

bool player_go(Player *player, int page, Error *error)
{
    return go(player, page, page == player->session->scene.page + 1, UNDO_SEPARATELY, error);
}

bool player_go_to_scene(Player *player, const char *place, Error *error)
{
    const Lesson *lesson = player_lesson(player);
    char number[32];
    snprintf(number, sizeof number, "%.*s", (int)strcspn(place, "."), place);
    const int scene = word_index(number, lesson ? lesson->scene_count : 1, "scene", error);
    if (scene < 0 || !lesson)
        return scene >= 0;
    const int first = lesson_page_at(lesson, scene, 0);
    const int stages = lesson_page_at(lesson, scene, MAX_PAGES) - first + 1;
    const char *point = strchr(place, '.');
    const int stage = point ? word_index(point + 1, stages, "page", error) : 0;
    return stage >= 0 && go(player, first + stage, false, UNDO_SEPARATELY, error);
}

bool player_open(Player *player, const char *source, const Settings *overrides, Error *error)
{
    Lesson *lesson = lesson_load(source, overrides, player->session->language, error);
    if (!lesson)
        return false;
    player_adopt(player, lesson);
    return go(player, 0, false, UNDO_SEPARATELY, error);
}

bool player_play_on(Player *player, Error *error)
{
    const int page = (player->session->scene.page + 1) % player->lesson->page_count;
    history_clear(&player->session->history);
    return go(player, page, true, UNDO_WITH_LAST, error);
}

bool player_notice_edit(Player *player)
{
    const Lesson *lesson = player_lesson(player);
    if (!lesson || lesson->built_in != NOT_BUILT_IN)
        return false;
    const FileStamp stamp = stamp_of(lesson->source.text);
    /* An editor may remove the file, or empty it, on the way to writing it. */
    if (stamp.size == 0 || !memcmp(&stamp, &player->stamp, sizeof stamp))
        return false;
    player->stamp = stamp;
    return true;
}

/* Where only the words have changed, the chains run on. */
bool player_reload(Player *player, Error *error)
{
    Session *session = player->session;
    const Lesson *old = player->lesson;
    Lesson *edited = lesson_load(old->source.text, &old->overrides, session->language, error);
    if (!edited)
        return false;
    const LessonPage *shown = &old->page[session->scene.page];
    const int page = lesson_page_at(edited, shown->scene, shown->stage);
    const bool same = lesson_same_set_up(old, session->scene.page, edited, page);
    history_clear(&session->history);
    lesson_free(player->lesson);
    player->lesson = edited;
    player->cues = (Cues){0};
    session->scene.page = page;
    return same || go(player, page, false, UNDO_WITH_LAST, error);
}
