#include "metastab/base/memo.h"
#include "metastab/base/system.h"

#include "tests/support/check.h"

static atomic_int built, freed;

static void *build(const void *source)
{
    built++;
    return allocate_copy(source, sizeof(int));
}

static void discard(void *value)
{
    freed++;
    free(value);
}

static const MemoKind number_kind = {build, discard};

static const int *borrow(int number)
{
    return memo_borrow(&number_kind, digest_add(0, &number, sizeof number), &number);
}

static void *borrow_many(void *right)
{
    for (int i = 0; i < 1000; i++)
        *(int *)right += *borrow(i / 10 + i % MAX_CHAINS) == i / 10 + i % MAX_CHAINS;
    return NULL;
}

TEST(threads_share_values_and_free_them_as_they_leave)
{
    const int five = 5;
    Memo *held = memo_hold(&number_kind, digest_add(0, &five, sizeof five), &five);
    int right[2] = {0};
    const pthread_t threads[] = {thread_start(borrow_many, &right[0]),
                                 thread_start(borrow_many, &right[1])};
    for (int i = 0; i < LENGTH(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(right[i], 1000);
    }
    assert_in_range(built, 100, 2 * (100 + MAX_CHAINS));
    assert_int_equal(freed, built - 1);
    assert_ptr_equal(borrow(5), memo_value(held));
    memo_release(held);
    assert_int_equal(*borrow(5), 5);
    assert_int_equal(freed, built - 1);
}

TEST(equal_texts_are_one_pointer)
{
    char text[] = "x^2";
    const char *kept = memo_text(text);
    text[2] = '4';
    assert_string_equal(kept, "x^2");
    assert_ptr_equal(kept, memo_text("x^2"));
    assert_string_equal(memo_text(text), "x^4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_values_and_free_them_as_they_leave),
        cmocka_unit_test(equal_texts_are_one_pointer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
