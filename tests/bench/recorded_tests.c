// `arwic test` on 100 different files, each with clicks, expectations and a picture of the whole window.
#include <stdio.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/random.h"
#include "product.h"
#include "tests/support/support.h"

enum { TESTS = 100, CONTRACTS = 8 };

static void write_test(const char *folder, unsigned number, rng *random) {
    FILE *out = fopen(path_format("%s/%03u.jsonl", folder, number).text, "we");
    require(out);
    for (unsigned id = 1; id <= CONTRACTS; id++)
        fprintf(out, "{\"type\": \"contract_update\", \"id\": %u, \"stage\": 3, \"repeats_in\": %u}\n", id,
                100 + rng_below(random, 9000));
    fprintf(out,
            "{\"type\": \"speech\", \"speaker\": \"Warden Maren\", \"text\": \"Bucket %u, please.\"}\n"
            "{\"click\": \"CONTRACTS_ROW\", \"row\": %u}\n{\"expect_sent\": \"select_contract\"}\n"
            "{\"advance\": 60}\n{\"expect_text\": \"Bucket %u\"}\n{\"expect_picture\": \"%03u.png\"}\n",
            number, rng_below(random, 3), number, number);
    fclose(out);
}

int main(void) {
    rng random = {bench_seed()};
    file_path folder = path_format("%s/tests", scratch_home().text);
    require(file_make_folders(folder.text, NULL));
    for (unsigned i = 0; i < TESTS; i++) write_test(folder.text, i, &random);
    arwic("test", folder.text, "--update");
    bench_print((bench_row){.path = "`arwic test`, 100 files with a 1280x720 picture each",
                            .value = arwic("test", folder.text),
                            .unit = "s"});
    return EXIT_SUCCESS;
}
