/* The caller's side of a lab: requests go in, snapshots come out. */
#include "metastab/base/numbers.h"

#include "service_state.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OFFLINE_COLUMNS = 400 };

Lab *lab_new(LabMode mode, int threads)
{
    Lab *lab = allocate(1, sizeof *lab);
    lab->mode = mode;
    pthread_mutex_init(&lab->lock, NULL);
    pthread_cond_init(&lab->asked, NULL);
    lab->pace = (Pace){.speed = INFINITY, .fps = 60};
    lab->pool = pool_new(threads);
    lab->ready = allocate(1, sizeof(Buffer));
    lab->shown = allocate(1, sizeof(Buffer));
    lab->drawn = allocate(1, sizeof(Buffer));
    if (pipe(lab->wake_pipe) != 0) {
        perror("metastab: pipe");
        exit(EXIT_FAILURE);
    }
    fcntl(lab->wake_pipe[0], F_SETFL, O_NONBLOCK);
    if (mode == LAB_LIVE)
        lab->thread = thread_start(lab_loop, lab);
    return lab;
}

static Requests *begin_request(Lab *lab)
{
    pthread_mutex_lock(&lab->lock);
    return &lab->requests;
}

static void end_request(Lab *lab)
{
    lab->has_news = true;
    pthread_cond_signal(&lab->asked);
    pthread_mutex_unlock(&lab->lock);
}

void lab_free(Lab *lab)
{
    if (!lab)
        return;
    begin_request(lab);
    lab->closing = true;
    lab->outdated = true;
    end_request(lab);
    if (lab->mode == LAB_LIVE)
        pthread_join(lab->thread, NULL);
    search_end(&lab->search);
    bench_release(&lab->bench);
    history_release(&lab->history);
    pool_free(lab->pool);
    close(lab->wake_pipe[0]);
    close(lab->wake_pipe[1]);
    pthread_cond_destroy(&lab->asked);
    pthread_mutex_destroy(&lab->lock);
    free(lab->ready);
    free(lab->shown);
    free(lab->drawn);
    free(lab);
}

double plan_memory(const Plan *plan)
{
    double bytes = 0;
    for (int i = 0; i < plan->chain_count; i++)
        bytes += spec_memory(&plan->chain[i].spec);
    return bytes;
}

bool lab_check(const Plan *plan, bool seeking, Error *error)
{
    const double bytes = plan_memory(plan) * (seeking ? SEARCH_COPIES : 1);
    return bytes <= MAX_MEMORY_BYTES ||
           error_refuse(error, "%s %.1f GB, and the limit is 2 GB; use fewer walkers or levels",
                        seeking ? "a run to the next switch keeps copies that need"
                                : "together these chains need",
                        bytes / 1e9);
}

void lab_submit(Lab *lab, const Plan *plan)
{
    Requests *requests = begin_request(lab);
    requests->submit = true;
    requests->submitted = *plan;
    lab->outdated = true;
    end_request(lab);
}

void lab_recall(Lab *lab, const Plan *plan)
{
    Requests *requests = begin_request(lab);
    requests->submit = false;
    requests->recall = true;
    requests->recalled = *plan;
    lab->outdated = true;
    end_request(lab);
}

void lab_pace(Lab *lab, double speed, int fps)
{
    begin_request(lab);
    lab->pace.speed = speed;
    lab->pace.fps = fps;
    end_request(lab);
}

static Requests *begin_motion(Lab *lab, bool paused, int seek_chain)
{
    Requests *requests = begin_request(lab);
    lab->pace.paused = paused;
    requests->seek_changed = true;
    requests->seek_chain = seek_chain;
    return requests;
}

void lab_pause(Lab *lab, bool paused)
{
    begin_motion(lab, paused, NO_CHAIN);
    end_request(lab);
}

void lab_step_once(Lab *lab, int chain)
{
    Requests *requests = begin_motion(lab, true, NO_CHAIN);
    requests->single_steps +=
        lab->mode == LAB_OFFLINE || requests->single_steps < MOST_QUEUED_STEPS;
    requests->step_chain = chain;
    end_request(lab);
}

void lab_seek_switch(Lab *lab, int chain)
{
    begin_motion(lab, false, chain);
    end_request(lab);
}

void lab_run(Lab *lab, Steps work)
{
    lab_take_requests(lab);
    lab_finish_chains(lab);
    const bool seeking = lab->search.active;
    const Steps column = (work + OFFLINE_COLUMNS - 1) / OFFLINE_COLUMNS;
    for (Steps done = 0; done < work && lab->bench.count > 0 && lab->search.active == seeking;) {
        if (done % column == 0)
            bench_close_columns(&lab->bench, column);
        done += lab_advance(lab, steps_min(column - done % column, work - done));
        lab_finish_chains(lab);
    }
    bench_close_columns(&lab->bench, 1);
    lab_publish(lab);
}

int lab_descriptor(const Lab *lab)
{
    return lab->wake_pipe[0];
}

const Snapshot *lab_snapshot(Lab *lab)
{
    pthread_mutex_lock(&lab->lock);
    char byte;
    if (lab->fresh && read(lab->wake_pipe[0], &byte, 1) == 1) {
        Buffer *newest = lab->ready;
        lab->ready = lab->shown;
        lab->shown = newest;
        lab->fresh = false;
    }
    pthread_mutex_unlock(&lab->lock);
    return &lab->shown->snapshot;
}
