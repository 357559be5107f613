/* A lesson, from the file's bytes on. */
#include "round_trip.h"

#include "metastab/base/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Error error = {0};
    Edit *edit = fresh_edit();
    require(file_revise("fuzzed.md", LESSON_ROLE, bytes, size, &error), "no scratch file", &error);
    Lesson *lesson = lesson_load("fuzzed.md", NULL, app_language, &error);
    if (lesson) {
        const int last = lesson->page_count - 1;
        require(lesson_set_up(lesson, last, edit, &error), "a page that loaded fails", &error);
        require_round_trip(&edit->scene, &lesson->page[last]);
    } else {
        require(error.status != STATUS_OK && *error.message, "no reason was given", &error);
    }
    lesson_free(lesson);
    return 0;
}
