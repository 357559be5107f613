/* What a service shares with its one caller: requests go in and replies come out, and neither side
 * waits for the other. Their contents are the service's own, and `lock` guards them too. */
#ifndef METASTAB_BASE_MAILBOX_H
#define METASTAB_BASE_MAILBOX_H

#include "metastab/base/system.h"

typedef struct {
    bool threaded;
    pthread_t thread;
    int bell[2];     /* a pipe, readable while a reply waits */
    Cancel outdated; /* a request that undoes the work in hand, or the end, is waiting */
    pthread_mutex_t lock;
    pthread_cond_t requested;
    bool has_request, has_reply, closing;
} Mailbox;

/* Starts `serve` on a thread of its own. If that is NULL, the caller does the work. */
void mailbox_open(Mailbox *mailbox, void *(*serve)(void *), void *service);
/* Cancels the work, and waits for the thread to end. */
void mailbox_close(Mailbox *mailbox);
/* Waits for a request or for `seconds`, which may be infinite. Returns false at the end. */
bool mailbox_wait(Mailbox *mailbox, Seconds seconds);

/* The rest need the lock. Each take says whether there was one. */
void mailbox_post_request(Mailbox *mailbox);
bool mailbox_take_request(Mailbox *mailbox);
void mailbox_post_reply(Mailbox *mailbox);
bool mailbox_take_reply(Mailbox *mailbox);

#endif
