// Addresses as players write them.
#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/waker.h"
#include "netd/live/address.h"
#include "tests/support/support.h"

static void hosts_and_ports_are_read_or_refused(void **state) {
    (void)state;
    static const struct {
        const char *text, *host;
        uint16_t port;
    } rows[] = {
        {"play.example", "play.example", 9000},
        {" 192.0.2.1:9050\r\n", "192.0.2.1", 9050},
        {"Play.Example:09050", "play.example", 9050},
        {"[::1]", "[::1]", 9000},
        {"[::1]:65534", "[::1]", 65534},
        {""},
        {":9000"},
        {"host:"},
        {"host:0"},
        {"host:65535"},
        {"host:90x"},
        {"[::1]x"},
        {"::1"},
        {"two words"},
        {"http://host"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        server_address got;
        failure why;
        if (server_address_parse(rows[i].text, &got, &why) != (rows[i].host != NULL))
            fail_test("row: %s", rows[i].text);
        if (!rows[i].host)
            assert_contains(why.text, "HOST:PORT");
        else if (strcmp(got.host, rows[i].host) != 0 || got.port != rows[i].port)
            fail_test("row: %s", rows[i].text);
    }
}

static void a_name_with_both_kinds_of_address_gives_ipv4(void **state) {
    (void)state;
    socket_address found;
    failure why;
    int fd = address_lookup_start("localhost", &why);
    require(waker_wait_for(fd, clock_now() + 30));
    require_ok(address_lookup_finish(fd, "localhost", &found, &why), why);
    require(found.any.sa_family == AF_INET && found.v4.sin_addr.s_addr == htonl(INADDR_LOOPBACK));
    close(fd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hosts_and_ports_are_read_or_refused),
        cmocka_unit_test(a_name_with_both_kinds_of_address_gives_ipv4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
