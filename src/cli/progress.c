#include "progress.h"

#include "metastab/base/system.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };
#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.1

static struct {
    pthread_mutex_t lock;
    bool wanted, drawn;
    int parts;
    double done;
    Seconds start, due;
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local double part_done;

void progress_begin(int parts)
{
    bar.wanted = isatty(STDERR_FILENO);
    bar.parts = parts;
    bar.start = clock_now();
    bar.due = bar.start + QUIET_SECONDS;
}

void progress_show(double done)
{
    if (!bar.wanted)
        return;
    pthread_mutex_lock(&bar.lock);
    bar.done += (done - part_done) / bar.parts;
    part_done = done;
    const Seconds now = clock_now();
    if (now >= bar.due && bar.done > 0) {
        const int filled = (int)(bar.done * BAR_WIDTH);
        fprintf(stderr, "\r[%-*.*s] %3.0f%%  about %-8.3g s left", BAR_WIDTH, filled,
                "##############################", 100 * bar.done,
                ceil((now - bar.start) * (1 - bar.done) / bar.done));
        bar.drawn = true;
        bar.due = now + REDRAW_SECONDS;
    }
    pthread_mutex_unlock(&bar.lock);
}

void progress_end_part(void)
{
    progress_show(1);
    part_done = 0;
}

void progress_end(void)
{
    if (bar.drawn)
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 32, "");
}
