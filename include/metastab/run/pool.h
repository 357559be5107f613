/* Worker threads. The caller is one of them. */
#ifndef METASTAB_RUN_POOL_H
#define METASTAB_RUN_POOL_H

typedef struct Pool Pool;
typedef void (*PoolTask)(void *context, int task, int thread);

Pool *pool_new(int threads);
void pool_free(Pool *pool);
int pool_threads(const Pool *pool);
/* Does tasks 0 … count - 1, and returns when all are done. */
void pool_run(Pool *pool, int count, PoolTask task, void *context);

#endif
