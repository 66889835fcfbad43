// The known servers: their file, their names, their relay ports, and the lists that are imported.
#include <errno.h>
#include <netinet/in.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "common/rules/launcher_steps.h"
#include "common/store/servers_import.h"
#include "common/store/servers_xml.h"
#include "tests/support/support.h"

#define LIST_OF(items)                                                                                       \
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<ArrayOfServerItem>\n" items "</ArrayOfServerItem>\n"
#define ITEM(name, address)                                                                                  \
    "<ServerItem><name>" name "</name><connect_string>" address "</connect_string></ServerItem>\n"

static arena memory;

static int start_afresh(void **state) {
    (void)state;
    arena_reset(&memory);
    scratch_home();
    return 0;
}

static span span_of_text(const char *text) { return (span){(const uint8_t *)text, strlen(text)}; }

static known_servers load(void) {
    settings saved;
    known_servers known;
    failure why;
    require_ok(settings_load(&saved, &memory, &why), why);
    require_ok(servers_load(&known, &saved, &memory, &why), why);
    return known;
}

static const char *listing(void) {
    known_servers known = load();
    const char *text = "";
    EACH (const known_server, server, known.servers)
        text = arena_format(&memory, "%s%s=%s;", text, server->name, server->address);
    return text;
}

// Returns the notes and the summary, a line each.
static const char *import_bytes(span xml) {
    import_servers_command list;
    import_outcome outcome;
    failure why;
    require_ok(servers_xml_parse(xml, &list, &memory, &why), why);
    require_ok(servers_import(&list, &outcome, &memory, &why), why);
    const char *text = "";
    EACH (const char *, note, outcome.notes) text = arena_format(&memory, "%s%s\n", text, *note);
    return arena_format(&memory, "%s%s", text, servers_import_summary(&outcome, &memory));
}

static const char *import(const char *xml) { return import_bytes(span_of_text(xml)); }

static uint32_t local_port(const char *key) {
    known_servers known = load();
    uint32_t port;
    failure why;
    require_ok(servers_local_port(&known, key, &port, &why), why);
    return port;
}

static void both_kinds_of_list_are_imported_once(void **state) {
    (void)state;
    static const char community[] = LIST_OF(
        "<ServerItem><id>1</id><name>\n  Salt &amp; Reed </name><description>A <b>name</b></description>"
        "<server_host>Salt.Example</server_host><server_port> 9050</server_port></ServerItem>\n"
        "<ServerItem><name>Alder</name><server_host>alder.example</server_host><server_port/></ServerItem>");
    assert_string_equal(import(community), "2 servers added.");
    assert_string_equal(import(LIST_OF(ITEM("Brook", "192.0.2.7:9010"))), "1 server added.");
    assert_string_equal(import(community), "0 servers added, 2 already known.");
    assert_string_equal(listing(),
                        "Alder=alder.example:9000;Brook=192.0.2.7:9010;Salt & Reed=salt.example:9050;");
}

static void lists_as_windows_saves_them_read_like_clean_ones(void **state) {
    (void)state;
    const char *xml = LIST_OF("\r\n" ITEM("Fj\u00F6rd\r\n", "fjord.example"));
    assert_string_equal(import(arena_format(&memory, "\uFEFF%s", xml)), "1 server added.");
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        buffer wide = {0};
        const char *rest = arena_format(&memory, "\uFEFF%s", xml);
        for (uint32_t code = text_next(&rest); code; code = text_next(&rest)) {
            buffer_add_u8(&wide, (uint8_t)(big_endian ? code >> 8 : code));
            buffer_add_u8(&wide, (uint8_t)(big_endian ? code : code >> 8));
        }
        assert_string_equal(import_bytes(buffer_span(&wide)), "0 servers added, 1 already known.");
        buffer_free(&wide);
    }
    assert_string_equal(listing(), "Fj\u00F6rd=fjord.example:9000;");
}

static void unusable_entries_are_passed_over_and_named(void **state) {
    (void)state;
    import(LIST_OF(ITEM("Alder", "alder.example")));
    require(servers_remember_port("alder.example", 9100, NULL));
    const char *xml = LIST_OF(ITEM("", "a.example") ITEM("Bare", "") ITEM("Odd", "http://a.example")
                                  ITEM("Brook", "brook.example") ITEM("BROOK", "other.example")
                                      ITEM("Creek", "Brook.example:9000") ITEM("Mine", "alder.example")
                                          ITEM("Loop", "localhost:9100") ITEM("b.example:9000", "c.example")
                                              ITEM("Red&#x9B;1m", "red.example"));
    assert_string_equal(import(xml),
                        "Passed over entry 1: it has no name.\n"
                        "Passed over Bare: it has no address.\n"
                        "Passed over Odd: \"http://a.example\" is not HOST or HOST:PORT.\n"
                        "Passed over BROOK: the list has that name twice.\n"
                        "Passed over Creek: it has the same address as Brook.\n"
                        "Passed over Mine: it has the same address as Alder.\n"
                        "Passed over Loop: localhost:9100 is Arwic's own relay to Alder.\n"
                        "Passed over b.example:9000: its name is the address of another server.\n"
                        "2 servers added, 8 passed over.");
    assert_string_equal(listing(),
                        "Alder=alder.example:9000;Brook=brook.example:9000;Red?1m=red.example:9000;");
}

static void a_server_that_moves_keeps_its_port_and_frees_its_address(void **state) {
    (void)state;
    import(LIST_OF(ITEM("Alder", "old.example")));
    require(servers_remember_port("old.example", 9400, NULL));
    const char *xml = LIST_OF(ITEM("Brook", "old.example") ITEM("alder", "new.example"));
    assert_string_equal(
        import(xml), "alder has moved from old.example:9000 to new.example:9000.\n1 server added, 1 moved.");
    assert_string_equal(import(xml), "0 servers added, 2 already known.");
    assert_int_equal(local_port("new.example"), 9400);
    assert_int_not_equal(local_port("old.example"), 9400);
}

static void a_damaged_list_is_refused_with_its_line(void **state) {
    (void)state;
    const char *crowd = "";
    for (int i = 0; i <= SERVERS_LIMIT; i++) crowd = arena_format(&memory, "%s<ServerItem/>", crowd);
    const struct {
        const char *xml, *wanted;
    } rows[] = {
        {"", "line 1: the file is empty"},
        {"Name=Ann", "line 1: this is not a list in XML"},
        {"<!DOCTYPE html>\n<html></html>", "line 2: this is not a list of servers"},
        {LIST_OF(ITEM("A", "a") "<ServerItem></name>"), "line 4: the XML is damaged: mismatched tag"},
        {"<ArrayOfServerItem>\n" ITEM("A", "a") "<Server", "line 3: the file ends before the list does"},
        {LIST_OF(ITEM("Fj\xF6rd", "a")), "line 3: this is not UTF-8 text"},
        {"<!DOCTYPE a [<!ENTITY e SYSTEM \"other.xml\">]><ArrayOfServerItem>&e;</ArrayOfServerItem>",
         "line 1: a list of servers may not have a <!DOCTYPE>"},
        {arena_format(&memory, LIST_OF("%s"), crowd), "line 3: a list may have at most 500 servers"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        import_servers_command list;
        failure why;
        assert_false(servers_xml_parse(span_of_text(rows[i].xml), &list, &memory, &why));
        assert_contains(why.text, rows[i].wanted);
        assert_int_equal(list.servers.count, 0);
    }
}

static void names_and_addresses_stand_for_one_another(void **state) {
    (void)state;
    require(settings_remember_server("ALDER.example", "ann", NULL));
    require(settings_remember_server("home.example", "ann", NULL));
    import(LIST_OF(ITEM("Alder Vale", "alder.example") ITEM("home.example", "elsewhere.example")));
    known_servers known = load();
    assert_int_equal(known.servers.count, 3);
    failure why;
    assert_string_equal(servers_resolve(&known, " alder\u00A0VALE ", &memory, &why), "alder.example:9000");
    assert_string_equal(servers_resolve(&known, "New.example:9010", &memory, &why), "New.example:9010");
    assert_string_equal(servers_resolve(&known, "home.example", &memory, &why), "home.example");
    assert_null(servers_resolve(&known, "Alder Hill", &memory, &why));
    assert_contains(why.text, "\"Alder Hill\" is not a known server's name");
    assert_string_equal(servers_name(&known, "alder.example"), "Alder Vale");
    assert_string_equal(servers_name(&known, "alder.example:9001"), "alder.example:9001");
    assert_string_equal(servers_name(&known, "Practice realm"), "Practice realm");
}

static void a_new_server_gets_ports_that_nothing_else_has(void **state) {
    (void)state;
    uint32_t first = local_port("alder.example");
    assert_true(first >= FIRST_RELAY_PORT);
    require(servers_remember_port("alder.example", first, NULL));
    assert_int_equal(local_port("Alder.Example:9000"), first);
    uint32_t second = local_port("Practice realm");
    assert_true(second > first + 1);
    assert_int_not_equal(local_port(arena_format(&memory, "127.0.0.1:%u", second)), second);

    int holder = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in upper = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)(second + 1)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int refused = bind(holder, (struct sockaddr *)&upper, sizeof upper);
    require(!refused || errno == EADDRINUSE); // another test may have just taken it
    assert_int_not_equal(local_port("Practice realm"), second);
    require(servers_remember_port("Practice realm", second, NULL));
    assert_int_equal(local_port("Practice realm"), second);
    close(holder);
}

static void a_file_that_cannot_be_loaded_is_left_alone(void **state) {
    (void)state;
    static const struct {
        const char *text, *wanted;
    } rows[] = {
        {"{\"version\": 2, \"realms\": []}", "is from a later version of Arwic"},
        {"{\"version\": 1,\n\"servers\": [", "servers.json, line 2: "},
        {"{\"servers\": [{\"name\": \"A\"}]}", "server 1: it has no address"},
        {"{\"relay_ports\": [{\"server\": \"a\", \"port\": 65535}]}", "the port of a is not from 1 to 65534"},
    };
    file_path path = path_in_config("servers.json");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        require(file_replace(path.text, span_of_text(rows[i].text), NULL));
        failure why;
        assert_false(servers_remember_port("alder.example", 9100, &why));
        assert_contains(why.text, rows[i].wanted);
        assert_true(file_holds_text(path.text, rows[i].text));
    }
}

static void instances_that_write_at_once_lose_nothing(void **state) {
    (void)state;
    enum { WRITERS = 8 };
    for (uint32_t i = 0; i < WRITERS; i++)
        if (fork() == 0)
            _exit(!servers_remember_port(arena_format(&memory, "s%u.example", i), 9100 + 2 * i, NULL));
    for (int i = 0; i < WRITERS; i++) {
        int status;
        require(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
    assert_int_equal(load().relay_ports.count, WRITERS);
}

static void a_name_stays_one_plain_word_in_a_command(void **state) {
    (void)state;
    launcher_steps steps = launcher_steps_for(LAUNCHER_ALEMBIC, "Salt & Reed's $(2.0)", 9102, &memory);
    assert_string_equal(
        steps.items[0].command,
        "alembic config server add --name Arwic-Salt-Reed-s-2.0 --hostname 127.0.0.1 --port 9102");
}

#define TEST(name) cmocka_unit_test_setup(name, start_afresh)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(both_kinds_of_list_are_imported_once),
        TEST(lists_as_windows_saves_them_read_like_clean_ones),
        TEST(unusable_entries_are_passed_over_and_named),
        TEST(a_server_that_moves_keeps_its_port_and_frees_its_address),
        TEST(a_damaged_list_is_refused_with_its_line),
        TEST(names_and_addresses_stand_for_one_another),
        TEST(a_new_server_gets_ports_that_nothing_else_has),
        TEST(a_file_that_cannot_be_loaded_is_left_alone),
        TEST(instances_that_write_at_once_lose_nothing),
        TEST(a_name_stays_one_plain_word_in_a_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
