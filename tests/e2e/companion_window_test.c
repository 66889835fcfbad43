// Setting up "Beside my game" in a real window, and the known servers on the command line.
#include <signal.h>

#include "common/base/files.h"
#include "common/store/servers.h"
#include "tests/e2e/window.h"

static const char *write_list(const char *address) {
    const char *path = in_home("list.xml");
    require(file_replace_text_if_different(
        path,
        textf("<ArrayOfServerItem>\r\n<ServerItem><name>Alder Vale</name><connect_string>%s</connect_string>"
              "</ServerItem>\r\n</ArrayOfServerItem>",
              address),
        NULL));
    return path;
}

// Tests that run at the same time also get their ports from 9100 up, and could take this one's while its
// relay is stopped.
static void reserve_first_ports(void) {
    for (uint32_t port = FIRST_RELAY_PORT; port < FIRST_RELAY_PORT + 40; port += 2)
        require(servers_remember_port(textf("Realm %u", port), port, NULL));
}

static void start_on_alder_vale(void) {
    see(.id = COMPANION_SEARCH, .focused = true);
    type_text("alder");
    see_no(.within = COMPANION_LIST, .text = "Practice realm");
    press_keys("Return");
    see(.id = RELAY_STATUS, .text = "Waiting for your game");
}

static void a_list_is_imported_and_its_server_relayed_by_keys_alone(void **state) {
    (void)state;
    const char *list = write_list(start_realm(NULL));
    reserve_first_ports();
    play_practice();
    send_command(command_of(logout, 0));
    arwic("settings", "dat_dir", path_of_sample_data().text);
    process window = open_window(NULL);
    see(.id = LOGIN_COMPANION);
    press_keys("ctrl+b");
    see(.id = COMPANION_LIST);
    press_keys("ctrl+o");
    see(.id = IMPORT_PATH, .focused = true);
    type_text(list);
    press_keys("Return");
    see(.id = IMPORT_RESULT, .text = "1 server added.");
    press_keys("Return");
    see(.within = COMPANION_LIST, .text = "Alder Vale");
    start_on_alder_vale();
    const char *address = textf("127.0.0.1:%u", latest_state()->relay->port);
    see(.id = RELAY_ADDRESS, .text = address);

    interrupt(window, SIGTERM);
    open_window(NULL);
    see(.id = RELAY_SERVER, .part = "Alder Vale");
    press_keys("Return");
    see(.id = RELAY_COPY, .text = "Copied");
    press_keys("shift+Tab");
    see(.id = RELAY_STOP, .focused = true);
    press_keys("Return");
    see(.id = COMPANION_SEARCH, .focused = true);
    press_keys("ctrl+v");
    see(.id = COMPANION_SEARCH, .text = address);
    press_keys("ctrl+a");
    start_on_alder_vale();
    see(.id = RELAY_ADDRESS, .text = address);
    assert_contains(arwic("servers", "import", write_list(address)), "is Arwic's own relay to Alder Vale");
}

static void the_command_line_imports_a_list_once_and_no_damaged_one(void **state) {
    (void)state;
    const char *list = write_list("alder.example:9050");
    assert_string_equal(arwic("servers", "import", list), "1 server added.\n");
    assert_string_equal(
        output_of(start_program(WORDS(arwic_path(), "servers", "import", "-"), contents_of(list))),
        "0 servers added, 1 already known.\n");
    arwic_fails(1, "list.xml, line 2: the XML is damaged", "servers", "import", write_list("other.example&"));
    arwic_fails(1, "larger than the limit of 1 MB", "servers", "import", "/dev/zero");
    json_t *known = arwic_json("servers", "--json");
    assert_int_equal(json_array_size(known), 1);
    assert_string_equal(text_at(known, "0.name"), "Alder Vale");
    assert_string_equal(text_at(known, "0.address"), "alder.example:9050");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_list_is_imported_and_its_server_relayed_by_keys_alone),
        e2e_test(the_command_line_imports_a_list_once_and_no_damaged_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
