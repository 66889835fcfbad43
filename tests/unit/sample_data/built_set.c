// Opens the sample set that the build made.
#include "built_set.h"

int open_built_set(void **state) {
    failure why;
    *state = dat_set_open(path_of_sample_data().text, &why);
    require_ok(*state, why);
    return 0;
}

int close_built_set(void **state) {
    dat_set_close(*state);
    return 0;
}
