#include "tests/support/scratch.h"

#include "metastab/base/file.h"

#include <fcntl.h>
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

TEST(a_dangling_link_gets_its_target)
{
    struct stat status;
    assert_false(mkdir("folder", 0700) || symlink("../target", "folder/far") ||
                 symlink("folder/far", "near"));
    assert_true(write_text("near", "new"));
    assert_string_equal(scratch_read("target", NULL), "new");
    assert_true(lstat("near", &status) == 0 && S_ISLNK(status.st_mode));
}

TEST(an_input_is_never_written_over_under_any_name)
{
    char by_descriptor[32];
    assert_true(write_text("input", "first edition"));
    free(file_read("input", "theme", &error));
    assert_true(write_text("draft", "precious"));
    assert_false(rename("draft", "input") || symlink("input", "soft") || link("input", "hard") ||
                 symlink(".", "here"));
    const int descriptor = open("input", O_WRONLY | O_APPEND);
    snprintf(by_descriptor, sizeof by_descriptor, "/dev/fd/%d", descriptor);
    const char *const names[] = {"input", ".//input", "here/input", "soft", "hard", by_descriptor};
    for (int i = 0; i < LENGTH(names); i++) {
        assert_false(file_check(names[i], &error) || write_text(names[i], "lost") ||
                     file_revise(names[i], "lesson", "lost", 4, &error));
        assert_int_equal(error.status, STATUS_BAD_INPUT);
        assert_contains(error.message, "is the theme");
        assert_string_equal(scratch_read(names[i], NULL), "precious");
    }
    close(descriptor);
    assert_true(file_revise("input", "theme", "new", 3, &error));
}

TEST(a_descriptor_that_appends_is_appended_to)
{
    char path[32];
    assert_true(write_text("log", "one "));
    const int descriptor = open("log", O_WRONLY | O_APPEND);
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    assert_true(file_is_stream(path) && !file_is_stream("log") && write_text(path, "two"));
    close(descriptor);
    assert_string_equal(scratch_read("log", NULL), "one two");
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
        cmocka_unit_test(a_dangling_link_gets_its_target),
        cmocka_unit_test(an_input_is_never_written_over_under_any_name),
        cmocka_unit_test(a_descriptor_that_appends_is_appended_to),
        cmocka_unit_test(a_bad_path_fails_at_the_beginning),
        cmocka_unit_test(a_write_that_fails_midway_leaves_the_old_file),
        cmocka_unit_test(a_pipe_is_written_in_place),
        cmocka_unit_test(a_closed_pipe_is_an_error),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
