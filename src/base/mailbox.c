#include "metastab/base/mailbox.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

void mailbox_open(Mailbox *mailbox, void *(*serve)(void *), void *service)
{
    *mailbox = (Mailbox){.threaded = serve != NULL};
    pthread_mutex_init(&mailbox->lock, NULL);
    pthread_cond_init(&mailbox->requested, NULL);
    if (pipe(mailbox->bell) != 0)
        fatal("pipe: %s", strerror(errno));
    if (serve)
        mailbox->thread = thread_start(serve, service);
}

void mailbox_close(Mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    mailbox->closing = true;
    mailbox->outdated = true;
    mailbox_post_request(mailbox);
    pthread_mutex_unlock(&mailbox->lock);
    if (mailbox->threaded)
        pthread_join(mailbox->thread, NULL);
    close(mailbox->bell[0]);
    close(mailbox->bell[1]);
    pthread_cond_destroy(&mailbox->requested);
    pthread_mutex_destroy(&mailbox->lock);
}

bool mailbox_wait(Mailbox *mailbox, Seconds seconds)
{
    pthread_mutex_lock(&mailbox->lock);
    const bool idle = !mailbox->has_request && !mailbox->closing;
    if (idle && isinf(seconds)) {
        pthread_cond_wait(&mailbox->requested, &mailbox->lock);
    } else if (idle && seconds > 0) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        const long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
        until.tv_sec += nanoseconds / 1000000000;
        until.tv_nsec = nanoseconds % 1000000000;
        pthread_cond_timedwait(&mailbox->requested, &mailbox->lock, &until);
    }
    const bool open = !mailbox->closing;
    pthread_mutex_unlock(&mailbox->lock);
    return open;
}

void mailbox_post_request(Mailbox *mailbox)
{
    mailbox->has_request = true;
    pthread_cond_signal(&mailbox->requested);
}

bool mailbox_take_request(Mailbox *mailbox)
{
    const bool any = mailbox->has_request;
    mailbox->has_request = false;
    mailbox->outdated = mailbox->closing;
    return any;
}

void mailbox_post_reply(Mailbox *mailbox)
{
    mailbox->has_reply = mailbox->has_reply || write(mailbox->bell[1], "", 1) == 1;
}

bool mailbox_take_reply(Mailbox *mailbox)
{
    char byte;
    if (!mailbox->has_reply || read(mailbox->bell[0], &byte, 1) != 1)
        return false;
    mailbox->has_reply = false;
    return true;
}
