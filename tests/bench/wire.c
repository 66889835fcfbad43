// The protocol's hot paths: datagrams, captures and `decode`.
//
//     wire [FOLDER]    keeps the inputs in FOLDER, for other implementations to be run on
//
// datagrams-N.bin is a u32 key seed and then 484-byte datagrams of N fragments, in sequence.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <pcap/pcap.h>

#include "bench.h"
#include "common/base/files.h"
#include "common/base/random.h"
#include "netd/capture/capture.h"
#include "netd/capture/decode.h"
#include "proto/ace/game.h"
#include "tests/support/support.h"
#include "tests/traffic/recorder.h"

enum { FULL_DATAGRAM = DATAGRAM_HEADER + DATAGRAM_BODY, RUNS = 5 };

static _Noreturn void stop(const char *cause) {
    fprintf(stderr, "wire: %s\n", cause);
    exit(1);
}

typedef struct {
    buffer datagrams;
    size_t count, fragments;
    file_path capture;
    session_counts recorded;
} input;

static seconds median_time(void (*work)(const input *), const input *in, int runs) {
    samples times = {0};
    for (int i = 0; i < runs; i++) {
        seconds start = clock_now();
        work(in);
        samples_add(&times, clock_now() - start);
    }
    seconds median = samples_at(&times, 0.5);
    samples_free(&times);
    return median;
}

// Datagrams.

static void make_datagrams(input *in, rng *random) {
    uint32_t seed = (uint32_t)rng_next(random), number = 1;
    isaac_stream keys;
    isaac_init(&keys, seed);
    buffer_add_u32(&in->datagrams, seed);
    buffer fragments = {0}, bytes = {0};
    for (uint32_t i = 0; i < in->count; i++) {
        fragments.size = 0;
        for (size_t piece = 0; piece < in->fragments; piece++) {
            uint64_t noise[FRAGMENT_DATA / sizeof(uint64_t)];
            span data = {(uint8_t *)noise, DATAGRAM_BODY / in->fragments - FRAGMENT_HEADER};
            for (size_t word = 0; word * sizeof *noise < data.size; word++) noise[word] = rng_next(random);
            fragment_write(&fragments, &(fragment){.number = number,
                                                   .id = SERVER_FRAGMENT_ID,
                                                   .count = 1,
                                                   .index = 0,
                                                   .queue = QUEUE_UI,
                                                   .data = data});
            number++;
        }
        datagram_write(&bytes, &(datagram){.sequence = FIRST_SEQUENCE + i,
                                           .flags = FLAG_ENCRYPTED_CHECKSUM | FLAG_BLOB_FRAGMENTS,
                                           .key = isaac_next_key(&keys),
                                           .fragments = buffer_span(&fragments)});
        buffer_add(&in->datagrams, bytes.data, bytes.size);
    }
    buffer_free(&fragments);
    buffer_free(&bytes);
}

static void verify_and_split(const input *in) {
    reader all = reader_of(in->datagrams.data, in->datagrams.size);
    isaac_stream keys;
    isaac_init(&keys, reader_u32(&all));
    size_t found = 0;
    while (reader_left(&all)) {
        const uint8_t *bytes = reader_bytes(&all, FULL_DATAGRAM);
        datagram d;
        if (!datagram_read((span){bytes, FULL_DATAGRAM}, &d) || !isaac_accept_key(&keys, d.key))
            stop("a datagram failed");
        reader fragments = reader_of(d.fragments.data, d.fragments.size);
        for (fragment f; fragment_read(&fragments, &f); found++) bench_keep(f.number + f.data.data[0]);
    }
    if (found != in->count * in->fragments) stop("fragments went missing");
}

static void sum_every_byte(const input *in) { bench_keep(datagram_hash32(buffer_span(&in->datagrams))); }

static void measure_datagrams(size_t count, size_t fragments, const char *folder, rng *random) {
    input in = {.count = count, .fragments = fragments};
    make_datagrams(&in, random);
    failure why;
    if (folder && !file_replace(path_format("%s/datagrams-%zu.bin", folder, fragments).text,
                                buffer_span(&in.datagrams), &why))
        stop(why.text);
    int runs = (int)(2000000 / count);
    bench_print((bench_row){path_format("Verify and split %zu datagrams of 484 bytes, %zu fragment%s each",
                                        count, fragments, fragments == 1 ? "" : "s")
                                .text,
                            (double)count / 1e6 / median_time(verify_and_split, &in, runs), "M/s",
                            (double)count / 1e6 / median_time(sum_every_byte, &in, runs),
                            "summing the bytes"});
    buffer_free(&in.datagrams);
}

// Captures.

static void read_typed_messages(const input *in) {
    failure why;
    capture *c = capture_open(in->capture.text, &why);
    if (!c) stop(why.text);
    arena memory = {0};
    size_t typed = 0;
    while (capture_advance(c))
        for (const observation *item = capture_next(c); item; item = capture_next(c)) {
            if (item->kind != OBSERVED_MESSAGE) continue;
            message m;
            if (game_decode(item->from, item->message.payload, &m, &memory) && m.type) typed++;
            arena_reset(&memory);
        }
    if (typed != in->recorded.messages) stop("messages went missing");
    arena_free(&memory);
    capture_close(c);
}

static void read_records(const input *in) {
    char error[PCAP_ERRBUF_SIZE];
    pcap_t *pcap = pcap_open_offline(in->capture.text, error);
    if (!pcap) stop(error);
    struct pcap_pkthdr header;
    for (const uint8_t *bytes = pcap_next(pcap, &header); bytes; bytes = pcap_next(pcap, &header))
        bench_keep(*bytes);
    pcap_close(pcap);
}

static void decode_to_nowhere(const input *in) {
    FILE *nowhere = fopen("/dev/null", "we");
    failure why;
    if (!decode_capture(in->capture.text, nowhere, stderr, &why)) stop(why.text);
    fclose(nowhere);
}

static void measure_capture(size_t megabytes, const char *folder, rng *random) {
    input in = {.capture = path_format("%s/session-%zu.pcap", folder, megabytes)};
    in.recorded = record_synthetic_session(in.capture.text, megabytes * 1000000, rng_next(random));
    double millions = (double)in.recorded.datagrams / 1e6;
    seconds floor = median_time(read_records, &in, RUNS);
    bench_print((bench_row){path_format("Capture to typed messages, %zu MB, %.1f messages a datagram",
                                        megabytes, (double)in.recorded.messages / 1e6 / millions)
                                .text,
                            millions / median_time(read_typed_messages, &in, RUNS), "M datagrams/s",
                            millions / floor, "libpcap alone"});
    bench_print(
        (bench_row){path_format("`decode` of %zu MB, %zu messages", megabytes, in.recorded.messages).text,
                    1000 * median_time(decode_to_nowhere, &in, 1), "ms", 1000 * floor, "libpcap alone"});
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    bench_print((bench_row){path_format("`decode` of %zu MB, peak memory", megabytes).text,
                            (double)usage.ru_maxrss / 1024, "MB"});
}

// Captures come first, while the process's peak memory is still theirs.
int main(int count, char **arguments) {
    rng random = {bench_seed()};
    const char *kept = count > 1 ? arguments[1] : NULL;
    file_path folder = kept ? path_format("%s", kept) : scratch_folder();
    failure why;
    if (!file_make_folders(folder.text, &why)) stop(why.text);
    for (size_t megabytes = 10; megabytes <= 100; megabytes *= 10)
        measure_capture(megabytes, folder.text, &random);
    for (size_t fragments = 1; fragments <= 8; fragments *= 8) {
        measure_datagrams(1000, fragments, NULL, &random);
        measure_datagrams(100000, fragments, kept, &random);
    }
    return 0;
}
