/* The picture follows a formula or a graph as it is typed at the prompt. A thread of its own works
 * the text out, since that can take longer than a key may. */
#ifndef METASTAB_APP_PREVIEW_H
#define METASTAB_APP_PREVIEW_H

#include "metastab/base/mailbox.h"
#include "metastab/scene/session.h"

typedef struct Attempt Attempt;

typedef struct {
    Session *session;
    Mailbox mailbox;
    Attempt *asked, *answered; /* under its lock; either may be NULL */
    char *line;                /* the last that was followed, or NULL */
    Count serial, ended;       /* of the last attempt, and of the last before the last end */
    Error complaint;           /* about the line; empty if there is none */
} Preview;

void preview_open(Preview *preview, Session *session);
void preview_close(Preview *preview);
/* Asks for the line if it is new, and shows whatever is ready. Offline it waits. The line is NULL
 * while the prompt is closed. */
void preview_follow(Preview *preview, const char *line);
/* Brings the scene back as it was. */
void preview_end(Preview *preview);

#endif
