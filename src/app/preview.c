#include "preview.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct Attempt {
    Count serial;
    Edit edit;
    bool accepted;
    Error error;
};

/* Takes the edit that waits, and leaves it finished or refused. */
static void work(Preview *preview)
{
    Mailbox *mailbox = &preview->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    mailbox_take_request(mailbox);
    Attempt *attempt = preview->asked;
    preview->asked = NULL;
    pthread_mutex_unlock(&mailbox->lock);
    if (!attempt)
        return;
    attempt->accepted = edit_finish(&attempt->edit, &attempt->error);
    pthread_mutex_lock(&mailbox->lock);
    free(preview->answered);
    preview->answered = attempt;
    mailbox_post_reply(mailbox);
    pthread_mutex_unlock(&mailbox->lock);
}

static void *serve(void *context)
{
    Preview *preview = context;
    while (mailbox_wait(&preview->mailbox, INFINITY))
        work(preview);
    return NULL;
}

void preview_open(Preview *preview, Session *session)
{
    preview->session = session;
    mailbox_open(&preview->mailbox, session->engine.offline ? NULL : serve, preview);
}

void preview_close(Preview *preview)
{
    mailbox_close(&preview->mailbox);
    free(preview->asked);
    free(preview->answered);
    free(preview->line);
}

/* Gathers the settings that a line begins with, but for the display's. False unless they describe
 * a target or its S. */
static bool gather(Edit *edit, const char *line, bool *complete)
{
    bool shapes = false;
    Statement statement;
    for (*complete = true; *complete && *line;) {
        const char *value;
        const SettingId id = statement_text_setting(line, &value);
        if (!statement_read(&statement, &line, edit->language, FROM_USER, &(Error){0}) ||
            !statement.command || strcmp(statement.command->name, "set") != 0)
            break;
        shapes |= id != NO_SETTING && id != SETTING_START;
        *complete = edit_run(edit, &statement, &(Error){0});
    }
    EACH_SETTING (id)
        edit->waiting.given[id] &= setting_row(id)->group != GROUP_VIEW;
    return shapes;
}

static void ask(Preview *preview, const char *line)
{
    Attempt *attempt = allocate(1, sizeof *attempt);
    session_edit(preview->session, &attempt->edit, FROM_USER, NULL);
    attempt->edit.snapshot = NULL; /* they do not last, and settings do not read them */
    attempt->edit.theory = NULL;
    bool complete;
    if (!gather(&attempt->edit, line, &complete))
        preview_end(preview);
    else if (complete) {
        pthread_mutex_lock(&preview->mailbox.lock);
        Attempt *overtaken = preview->asked;
        preview->asked = attempt;
        attempt->serial = preview->serial + 1;
        attempt = overtaken;
        mailbox_post_request(&preview->mailbox);
        pthread_mutex_unlock(&preview->mailbox.lock);
    }
    preview->serial++;
    free(attempt);
}

void preview_follow(Preview *preview, const char *line)
{
    if (line && (!preview->line || strcmp(preview->line, line) != 0)) {
        *preview->complaint.message = '\0';
        ask(preview, line);
        free(preview->line);
        preview->line = text_copy(line);
    }
    if (!preview->mailbox.threaded)
        work(preview);
    pthread_mutex_lock(&preview->mailbox.lock);
    mailbox_take_reply(&preview->mailbox);
    Attempt *attempt = preview->answered;
    preview->answered = NULL;
    pthread_mutex_unlock(&preview->mailbox.lock);
    if (attempt && attempt->serial > preview->ended && attempt->accepted) {
        session_try(preview->session, &attempt->edit);
    } else if (attempt && attempt->serial > preview->ended && attempt->serial == preview->serial) {
        preview->complaint = attempt->error;
        preview->session->stale = true;
    }
    free(attempt);
}

void preview_end(Preview *preview)
{
    session_end_trial(preview->session);
    free(preview->line);
    preview->line = NULL;
    preview->ended = preview->serial;
    *preview->complaint.message = '\0';
}
