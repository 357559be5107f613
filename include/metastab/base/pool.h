/* Worker threads. The caller is one of them. */
#ifndef METASTAB_BASE_POOL_H
#define METASTAB_BASE_POOL_H

typedef struct Pool Pool;
typedef void (*PoolTask)(void *context, int task, int thread);

Pool *pool_new(int threads);
void pool_free(Pool *pool);
int pool_threads(const Pool *pool);
/* Does tasks 0 … count - 1, and returns when all are done. Without a pool, the caller does them. */
void pool_run(Pool *pool, int count, PoolTask task, void *context);

#endif
