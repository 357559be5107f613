/* A lab's insides, shared by its caller's side, its own loop and its publishing. */
#ifndef METASTAB_LIVE_SERVICE_STATE_H
#define METASTAB_LIVE_SERVICE_STATE_H

#include "metastab/base/system.h"

#include "switch_search.h"

enum { NO_CHAIN = -1, MOST_QUEUED_STEPS = 8 };

typedef struct {
    bool recall, submit; /* carried out in this order */
    Plan recalled, submitted;
    int single_steps, step_chain;
    bool seek_changed;
    int seek_chain; /* NO_CHAIN ends a search */
} Requests;

typedef struct {
    double speed;
    int fps;
    bool paused;
} Pace;

typedef struct {
    Snapshot snapshot;
    Count target_stamp[MAX_CHAINS];
} Buffer;

struct Lab {
    LabMode mode;
    pthread_t thread;
    int wake_pipe[2];
    Cancel outdated; /* a new plan, or the end, is waiting */

    pthread_mutex_t lock; /* guards the next group */
    pthread_cond_t asked;
    Requests requests;
    Pace pace;
    bool has_news, closing, fresh;
    Buffer *ready; /* the newest snapshot, if `fresh` */

    Buffer *shown; /* the caller's */

    /* The rest is the lab thread's own. */
    Buffer *drawn;
    Pool *pool;
    Bench bench;
    History history;
    Search search;
    Pace pace_now;
    Count serial;
    Steps batch;
    double work_rate;
};

double plan_memory(const Plan *plan);
/* Returns whether there were any. */
bool lab_take_requests(Lab *lab);
/* False when a newer plan interrupts it. */
bool lab_finish_chains(Lab *lab);
/* Does one batch of at most `work`, and returns how much. A search that ends pauses the lab. */
Steps lab_advance(Lab *lab, Steps work);
void lab_publish(Lab *lab);
void *lab_loop(void *argument);

#endif
