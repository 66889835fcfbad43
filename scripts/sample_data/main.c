// make_sample FOLDER: the build step that writes the sample game data.
#include <stdio.h>

#include "scripts/sample_data/sample.h"

int main(int argc, char **argv) {
    failure why = {"give one argument, the folder to write to"};
    if (argc == 2 && sample_write(argv[1], &why)) return 0;
    fprintf(stderr, "make_sample: %s\n", why.text);
    return 1;
}
