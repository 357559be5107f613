#include "metastab/base/pool.h"

#include "metastab/base/numbers.h"
#include "metastab/base/system.h"

#include <stdlib.h>

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t work_waits, all_done;
    int threads, started, named;
    pthread_t thread[MAX_THREADS];
    PoolTask task;
    void *context;
    int count, taken, done;
    bool closing;
};

/* Called, and returns, with the lock held. */
static void take_tasks(Pool *pool, int thread)
{
    while (pool->taken < pool->count) {
        const int task = pool->taken++;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, task, thread);
        pthread_mutex_lock(&pool->lock);
        if (++pool->done == pool->count)
            pthread_cond_signal(&pool->all_done);
    }
}

static void *work(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    const int thread = ++pool->named;
    for (take_tasks(pool, thread); !pool->closing; take_tasks(pool, thread))
        pthread_cond_wait(&pool->work_waits, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_new(int threads)
{
    Pool *pool = allocate(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_waits, NULL);
    pthread_cond_init(&pool->all_done, NULL);
    pool->threads = int_clamp(threads, 1, MAX_THREADS);
    return pool;
}

void pool_free(Pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_waits);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->thread[i], NULL);
    pthread_cond_destroy(&pool->all_done);
    pthread_cond_destroy(&pool->work_waits);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_threads(const Pool *pool)
{
    return pool ? pool->threads : 1;
}

void pool_run(Pool *pool, int count, PoolTask task, void *context)
{
    if (!pool) {
        for (int i = 0; i < count; i++)
            task(context, i, 0);
        return;
    }
    while (pool->started + 1 < int_min(pool->threads, count))
        pool->thread[pool->started++] = thread_start(work, pool);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->taken = pool->done = 0;
    if (count > 1)
        pthread_cond_broadcast(&pool->work_waits);
    take_tasks(pool, 0);
    while (pool->done < count)
        pthread_cond_wait(&pool->all_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
