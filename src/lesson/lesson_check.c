/* Holds a lesson to its claims, and its captions to the smallest screen. */
#include "metastab/lesson/player.h"

#include <stdlib.h>

enum { SMALL_COLUMNS = 80, SMALL_ROWS = 24 };
#define PATIENCE 15.0 /* seconds that a class will watch for a claim to show */

typedef struct {
    FILE *out;
    Player *player;
    int claims, faults;
} LessonCheck;

static void write_entry(const LessonCheck *check, const char *verdict, int line, const char *text)
{
    char place[PATH_MAX], visible[2 * LINE_BYTES];
    text_visible(place, sizeof place, check->player->lesson->source.text);
    text_visible(visible, sizeof visible, text);
    fprintf(check->out, "%-4s %s:%d: %s\n", verdict, place, line, visible);
    fflush(check->out);
}

static void report(LessonCheck *check, bool good, int line, const char *text)
{
    write_entry(check, good ? "ok" : "FAIL", line, text);
    check->faults += !good;
}

static int by_work(const void *a, const void *b)
{
    const Claim *first = a, *second = b;
    if (first->after != second->after)
        return first->after < second->after ? -1 : 1;
    return first->line - second->line;
}

/* Reports a claim that no class would see, before any of its work is done. */
static bool is_within_reach(LessonCheck *check, const Claim *claim, bool seeking)
{
    const Scene *scene = &check->player->session->scene;
    const Steps most = check->player->lesson->page[scene->page].most_work;
    const Seconds wait = seeking ? 0 : (double)claim->after / scene->display.spec.view.speed;
    char text[LINE_BYTES];
    if (scene->paused && !seeking && claim->after > 0)
        snprintf(text, sizeof text, "%s: the page is paused, so add: run", claim->text);
    else if (claim->after > most)
        snprintf(text, sizeof text, "%s: it " ENDLESS_FORMAT, claim->text, (double)most);
    else if (wait > PATIENCE)
        snprintf(text, sizeof text, "%s: it takes %.0f s, not %.0f, so raise the speed",
                 claim->text, wait, PATIENCE);
    else
        return true;
    report(check, false, claim->line, text);
    return false;
}

static void check_page(LessonCheck *check)
{
    Player *player = check->player;
    Session *session = player->session;
    const LessonPage *page = &player->lesson->page[session->scene.page];
    if (!screen_caption_fits(page->caption.plain, SMALL_COLUMNS, SMALL_ROWS))
        report(check, false, page->line,
               "the caption does not fit 80×24; shorten it, or split it with ---");
    const bool seeking = session->engine.request == REQUEST_SEEK;
    Cues *cues = &player->cues;
    qsort(cues->claim, (size_t)cues->claim_count, sizeof *cues->claim, by_work);
    if (seeking && cues->claim_count > 0 && cues->claim[cues->claim_count - 1].after == 0)
        session_run(session, player_usual_work(player));
    Steps done = 0;
    for (const Claim *claim = cues->claim; claim < cues->claim + cues->claim_count; claim++) {
        check->claims++;
        if (!is_within_reach(check, claim, seeking))
            continue;
        session_run(session, claim->after - done);
        done = claim->after;
        char figures[4 * CLAIM_BYTES], text[LINE_BYTES];
        const bool holds =
            claim_holds(claim, &session->scene, session->engine.snapshot, figures, sizeof figures);
        snprintf(text, sizeof text, "%s  (%s)", claim->text, figures);
        report(check, holds, claim->line, text);
    }
    session_run(session, 0);
}

bool lesson_check(Player *player, const OutputFile *out, int *faults, Error *error)
{
    if (!file_check(out->path, error) || !lesson_check_output(out->path, error))
        return false;
    LessonCheck check = {.out = out->stream, .player = player};
    const Lesson *lesson = player->lesson;
    for (const Remark *remark = lesson->remarks; remark->line; remark++)
        write_entry(&check, "note", remark->line, remark->text);
    bool turned = true;
    for (int page = 0; turned && page < lesson->page_count; page++) {
        turned = page == 0 || player_go(player, page, error);
        if (turned)
            check_page(&check);
    }
    fprintf(check.out, "scenes %d, claims %d, faults %d\n", lesson->scene_count, check.claims,
            check.faults);
    *faults += check.faults;
    return turned;
}
