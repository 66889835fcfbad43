// Reads and writes captures for tests.
#include "tests/traffic/edited_capture.h"

#include <pcap/pcap.h>

#include "common/base/vector.h"
#include "tests/support/support.h"

file_path recorded_capture(const char *name) { return test_data(path_format("ace/%s.pcap", name).text); }

captured_list captured_read(const char *path, arena *memory) {
    char error[PCAP_ERRBUF_SIZE];
    pcap_t *pcap = pcap_open_offline(path, error);
    if (!pcap) fail_test("%s", error);
    VECTOR(captured) all = {0};
    struct pcap_pkthdr header;
    for (const uint8_t *bytes = pcap_next(pcap, &header); bytes; bytes = pcap_next(pcap, &header)) {
        captured one = {.time = (seconds)header.ts.tv_sec + (seconds)header.ts.tv_usec * 1e-6};
        span frame = {(uint8_t *)arena_text(memory, (const char *)bytes, header.caplen), header.caplen};
        require(frame_read(pcap_datalink(pcap), frame, &one.udp));
        vector_push(&all, one);
    }
    pcap_close(pcap);
    captured_list list = {arena_take(memory, all.count, sizeof(captured)), all.count};
    for (size_t i = 0; i < all.count; i++) list.items[i] = all.items[i];
    vector_free(&all);
    return list;
}

file_path captured_write(frame_style style, const captured_list *lists, size_t count) {
    file_path path = path_format("%s/edited.pcap", scratch_folder().text);
    recorder *out = recorder_open(path.text, style);
    for (size_t i = 0; i < count; i++)
        EACH (const captured, one, lists[i]) recorder_add(out, &one->udp, one->time);
    recorder_close(out);
    return path;
}
