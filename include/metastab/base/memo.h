/* Large things that follow from plain data, such as a compiled formula or a graph's tables.
 *
 * Specs and models are copied by assignment, so they own nothing. They keep a digest instead, and
 * what it stands for is built when it is first wanted, shared among threads and freed once unused.
 */
#ifndef METASTAB_BASE_MEMO_H
#define METASTAB_BASE_MEMO_H

#include "metastab/base/types.h"

typedef uint64_t Digest;
/* Begin from 0. */
Digest digest_add(Digest digest, const void *bytes, size_t size);

typedef struct {
    /* The result must depend only on what the digest was made from. It may borrow other kinds. */
    void *(*build)(const void *source);
    void (*free)(void *value);
} MemoKind;

/* The value lasts until this thread has borrowed so many others of its kind. */
enum { MEMOS_BORROWED = MAX_CHAINS + 2 };
const void *memo_borrow(const MemoKind *kind, Digest key, const void *source);

/* The same, until it is released, which any thread may do. */
typedef struct Memo Memo;
Memo *memo_hold(const MemoKind *kind, Digest key, const void *source);
const void *memo_value(const Memo *memo);
void memo_release(Memo *memo);

/* A copy that lasts as long as the program. Equal texts give the same pointer. */
const char *memo_text(const char *text);

#endif
