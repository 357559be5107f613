/* A live lab's thread: it keeps the pace, and sleeps whenever it can. */
#include "service_state.h"

#include <math.h>
#include <time.h>

#define COLUMN_SECONDS (1.0 / 30)
#define RATE_SECONDS 0.5
#define MOST_DEBT_SECONDS 0.1 /* so that a stop or a slow spell is not followed by a burst */

typedef struct {
    Seconds last_tick, frame_due, column_due, rate_since;
    double owed; /* work */
    Steps column_work, rate_work;
    bool unpublished;
} Clock;

/* Waits for a request or for `seconds`, which may be infinite. Returns false at the end. */
static bool rest(Lab *lab, Seconds seconds)
{
    pthread_mutex_lock(&lab->lock);
    if (!lab->has_news && isinf(seconds)) {
        pthread_cond_wait(&lab->asked, &lab->lock);
    } else if (!lab->has_news && seconds > 0) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        const long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
        until.tv_sec += nanoseconds / 1000000000;
        until.tv_nsec = nanoseconds % 1000000000;
        pthread_cond_timedwait(&lab->asked, &lab->lock, &until);
    }
    const bool open = !lab->closing;
    pthread_mutex_unlock(&lab->lock);
    return open;
}

static double speed_of(const Lab *lab)
{
    return lab->search.active ? INFINITY : lab->pace_now.speed;
}

static void measure_rate(Lab *lab, Clock *clock, Seconds now, bool keeping_up)
{
    const Seconds span = now - clock->rate_since;
    if (keeping_up)
        lab->work_rate = speed_of(lab);
    else if (span > RATE_SECONDS || (lab->work_rate == 0 && span > COLUMN_SECONDS))
        lab->work_rate = (double)clock->rate_work / span;
    else
        return;
    clock->rate_since = now;
    clock->rate_work = 0;
}

/* Does a batch of the work that is owed, and says whether that was all of it. */
static bool tick(Lab *lab, Clock *clock)
{
    const double speed = speed_of(lab), frame = 1.0 / lab->pace_now.fps;
    Seconds now = clock_now();
    const double most_owed = speed * fmax(MOST_DEBT_SECONDS, 2 * frame) + 1;
    clock->owed =
        isinf(speed) ? 1e18 : fmin(clock->owed + speed * (now - clock->last_tick), most_owed);
    clock->last_tick = now;
    const Steps work = clock->owed >= 1 ? lab_advance(lab, (Steps)clock->owed) : 0;
    clock->owed = isinf(speed) ? 0 : clock->owed - (double)work;
    clock->column_work += work;
    clock->rate_work += work;
    clock->unpublished |= work > 0;

    const bool keeping_up = isfinite(speed) && clock->owed < 1;
    now = clock_now();
    measure_rate(lab, clock, now, keeping_up);
    if (now >= clock->column_due && clock->column_work > 0) {
        bench_close_columns(&lab->bench,
                            keeping_up ? (Steps)(speed * COLUMN_SECONDS) : clock->column_work);
        clock->column_work = 0;
        clock->column_due = fmax(clock->column_due + COLUMN_SECONDS, now);
    }
    return keeping_up;
}

static void restart_clock(Lab *lab, Clock *clock, bool new_speed)
{
    const Seconds now = clock_now();
    const double speed = speed_of(lab);
    *clock = (Clock){.last_tick = now, .rate_since = now, .frame_due = clock->frame_due};
    if (new_speed)
        lab->work_rate = isfinite(speed) ? speed : 0;
    bench_close_columns(&lab->bench, (Steps)fmin(speed * COLUMN_SECONDS, 16 * (double)lab->batch));
}

/* Until the next frame or, at a crawl, the next step. */
static Seconds time_to_spare(const Lab *lab, const Clock *clock)
{
    const Seconds next_step = clock->last_tick + (1 - clock->owed) / speed_of(lab);
    return (clock->unpublished ? clock->frame_due : fmax(clock->frame_due, next_step)) -
           clock_now();
}

void *lab_loop(void *argument)
{
    Lab *lab = argument;
    Clock clock = {0};
    bool running = false;
    for (Seconds idle = INFINITY; rest(lab, idle);) {
        const double old_speed = speed_of(lab);
        const bool asked = lab_take_requests(lab);
        const bool finished = lab_finish_chains(lab);
        if (!running || speed_of(lab) != old_speed)
            restart_clock(lab, &clock, speed_of(lab) != old_speed);
        running = !lab->pace_now.paused && lab->bench.count > 0;
        const bool keeping_up = running && finished && tick(lab, &clock);
        const bool stopped = running && lab->pace_now.paused;
        const Seconds now = clock_now();
        if (asked || stopped || (clock.unpublished && now >= clock.frame_due)) {
            const Seconds frame = 1.0 / lab->pace_now.fps;
            clock.unpublished = false;
            lab_publish(lab);
            if (now >= clock.frame_due)
                clock.frame_due = fmax(clock.frame_due + frame, now + frame / 2);
        }
        idle = !running ? INFINITY : keeping_up ? time_to_spare(lab, &clock) : 0;
    }
    return NULL;
}
