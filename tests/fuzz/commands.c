/* The command language, as a file has it: no command there writes anything. */
#include "round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = strndup((const char *)bytes, size);
    Edit *edit = fresh_edit();
    Error error = {0};
    if (edit_script(edit, "fuzz", 1, text, &error))
        require_round_trip(&edit->scene, NULL);
    else
        require(error.status != STATUS_OK && *error.message, "no reason was given", &error);
    free(text);
    return 0;
}
