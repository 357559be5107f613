#include "scratch.h"

#include "metastab/base/file.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static Error error;

static bool write_text(const char *path, const char *text)
{
    return file_write(path, text, strlen(text), &error);
}

static void assert_no_temporary_file(void)
{
    glob_t found;
    assert_int_equal(glob(".metastab*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

TEST(nothing_changes_until_the_commit)
{
    OutputFile file;
    assert_true(write_text("scene", "old"));
    assert_true(file_begin(&file, "scene", &error));
    fputs("abandoned", file.stream);
    file_abandon(&file);
    assert_true(file_begin(&file, "scene", &error));
    fputs("new", file.stream);
    assert_string_equal(scratch_read("scene", NULL), "old");
    assert_true(file_commit(&file, &error));
    assert_string_equal(scratch_read("scene", NULL), "new");
    assert_no_temporary_file();
}

TEST(permissions_and_links_are_kept)
{
    struct stat status;
    umask(027);
    assert_true(write_text("kept", "old"));
    assert_int_equal(stat("kept", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(chmod("kept", 0604), 0);
    assert_int_equal(symlink("kept", "link"), 0);
    assert_true(write_text("link", "new"));
    assert_string_equal(scratch_read("kept", NULL), "new");
    assert_int_equal(stat("kept", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0604);
}

TEST(a_bad_path_fails_at_the_beginning)
{
    const char *const cases[][2] = {
        {"nowhere/file", "its folder does not exist"},
        {"nowhere/", "its folder does not exist"},
        {".", "Is a directory"},
        {"plain/file", "Not a directory"},
        {"", "No such file"},
    };
    assert_true(write_text("plain", ""));
    for (int i = 0; i < LENGTH(cases); i++) {
        OutputFile file;
        assert_false(file_begin(&file, cases[i][0], &error));
        assert_int_equal(error.status, STATUS_FAILED);
        assert_contains(error.message, cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

/* A limit on the file's size fails part-way through, as a full disk does. */
TEST(a_write_that_fails_midway_leaves_the_old_file)
{
    struct rlimit usual;
    assert_true(write_text("full", "old"));
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const bool replaced = write_text("full", "much too long");
    const bool created = write_text("fresh", "much too long");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(replaced || created);
    assert_contains(error.message, "cannot write 'fresh': File too large");
    assert_string_equal(scratch_read("full", NULL), "old");
    assert_int_not_equal(access("fresh", F_OK), 0);
    assert_no_temporary_file();
}

TEST(a_pipe_is_written_in_place)
{
    int ends[2];
    char path[32], got[8] = "";
    assert_int_equal(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_true(write_text(path, "through"));
    assert_int_equal(read(ends[0], got, sizeof got - 1), 7);
    assert_string_equal(got, "through");
    close(ends[0]);
    close(ends[1]);
}

TEST(a_closed_pipe_is_an_error)
{
    int ends[2];
    OutputFile file;
    fflush(stdout);
    const int output = dup(STDOUT_FILENO);
    assert_int_equal(pipe(ends), 0);
    dup2(ends[1], STDOUT_FILENO);
    close(ends[0]);
    close(ends[1]);
    const bool begun = file_begin(&file, NULL, &error);
    fputs("#\n", file.stream);
    const bool written = file_commit(&file, &error);
    dup2(output, STDOUT_FILENO);
    close(output);
    clearerr(stdout);
    assert_true(begun && !written);
    assert_string_equal(error.message, "cannot write the output: Broken pipe");
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_changes_until_the_commit),
        cmocka_unit_test(permissions_and_links_are_kept),
        cmocka_unit_test(a_bad_path_fails_at_the_beginning),
        cmocka_unit_test(a_write_that_fails_midway_leaves_the_old_file),
        cmocka_unit_test(a_pipe_is_written_in_place),
        cmocka_unit_test(a_closed_pipe_is_an_error),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
