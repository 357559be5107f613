/* A lesson being played in a session: presented, checked or printed. */
#ifndef METASTAB_LESSON_PLAYER_H
#define METASTAB_LESSON_PLAYER_H

#include "metastab/lesson/lesson.h"
#include "metastab/scene/session.h"

/* Enough to see that a file has been written. */
typedef struct {
    uint64_t inode, size, seconds, nanoseconds;
} FileStamp;

typedef struct Player {
    Session *session;
    Lesson *lesson; /* the last one opened, which undo may return to; or NULL */
    Cues cues;
    FileStamp stamp;
    bool turned; /* a page has been set up since its owner cleared this */
} Player;

/* NULL outside a lesson. A file of bare commands is a lesson, but has no page to show. */
const Lesson *player_lesson(const Player *player);
const LessonPage *player_page(const Player *player);

/* Takes the lesson, which may be NULL. The scene stays, but at no page, as do those for undo. */
void player_adopt(Player *player, Lesson *lesson);
bool player_open(Player *player, const char *source, const Settings *overrides, Error *error);
bool player_go(Player *player, int page, Error *error);
/* SCENE or SCENE.PAGE, from 1. */
bool player_go_to_scene(Player *player, const char *place, Error *error);
/* The next page, or after the last the first, with no way back by undo. */
bool player_play_on(Player *player, Error *error);
/* True once for each edit of the lesson's file, which player_reload then puts on show. */
bool player_notice_edit(Player *player);
bool player_reload(Player *player, Error *error);

/* The work that shows the scene: what its claims state, or else a few seconds' worth. */
Steps player_usual_work(const Player *player);
/* How long the page takes to read and to watch. */
Seconds player_page_time(const Player *player);

/* These two play the whole lesson offline, from its first page. */

/* Writes a line for each claim and for each caption that does not fit 80×24, and adds the faults to
 * *faults. Refuses an `out` that is a lesson. */
bool lesson_check(Player *player, const OutputFile *out, int *faults, Error *error);
/* Markdown, with its figures in PNG files beside it; as text within it where `path` is a stream or
 * the build has no figures. It replaces no lesson, and no figure but its own. */
bool lesson_handout(Player *player, const char *path, bool answers, Error *error);

#endif
