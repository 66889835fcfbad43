// Capture files. Items must come out in the order of their records.
#include "netd/capture/capture.h"

#include <stdlib.h>

#include "common/base/files.h"
#include "fuzz.h"
#include "proto/ace/game.h"
#include "tests/support/support.h"

enum { FILE_HEADER = 24, RECORD_LENGTH_AT = 8, RECORD_HEADER = 16, SEED_LIMIT = 8000 };

// Each capture is also a seed without its handshake: with no keys to check, changed bytes are let through.
void fuzz_seeds(void) {
    static const char *const names[] = {"03a_wrong_password", "03d_boot_in_world", "04_delete_restore",
                                        "05a_lossy_play", "05b_reject_gap"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        buffer file = {0};
        require(file_read(test_data(path_format("ace/%s.pcap", names[i]).text).text, 1 << 20, &file, NULL));
        if (file.size > SEED_LIMIT) file.size = SEED_LIMIT;
        fuzz_add_seed(buffer_span(&file));
        reader in = {file.data, file.size, FILE_HEADER};
        for (int record = 0; record < 2; record++) {
            reader_bytes(&in, RECORD_LENGTH_AT);
            reader_bytes(&in, reader_u32(&in) + RECORD_HEADER - RECORD_LENGTH_AT - sizeof(uint32_t));
        }
        memmove(file.data + FILE_HEADER, file.data + in.at, reader_left(&in));
        fuzz_add_seed((span){file.data, FILE_HEADER + reader_left(&in)});
        buffer_free(&file);
    }
}

void fuzz_one(span input) {
    FILE *file = input.size ? fmemopen((void *)input.data, input.size, "rb") : NULL;
    capture *c = file ? capture_open_file(file, "input", NULL) : NULL;
    arena memory = {0};
    for (uint64_t record = 0; c && capture_advance(c);)
        for (const observation *item = capture_next(c); item; item = capture_next(c)) {
            if (item->message.deliverable.record < record) abort();
            record = item->message.deliverable.record;
            game_decode(item->from, item->message.payload, &(message){0}, &memory);
        }
    arena_free(&memory);
    capture_close(c);
}
