// The harness's common steps.
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/e2e/harness.h"

enum { MAX_WORDS = 32 };

void play_practice(void) {
    arwic("play", "--practice", "--headless", "--detach");
    arwic("wait", "select");
}

void play_offline(void) { arwic("play", "--offline", "--headless", "--detach"); }

void create_and_enter(const char *name) {
    const char *build = arwic("build", "new", "--name", name, "--heritage", "Aluvian", "--seed", "1");
    arwic("create", scratch_file("build.json", build).text);
}

void inject_lines(const char *lines) { output_of(start_program(WORDS(arwic_path(), "inject", "-"), lines)); }

pid_t pid_of(const char *program) {
    return (pid_t)json_integer_value(json_at(arwic_json("status", "--json"), textf("pids.%s", program)));
}

void end_program(const char *program, int signal) {
    seconds deadline = clock_now() + WAIT_TIMEOUT;
    pid_t pid = pid_of(program);
    while (!pid) {
        pause_before_retry(deadline, textf("%s is running", program));
        pid = pid_of(program);
    }
    send_signal(pid, signal);
    await_exit(pid);
}

// A port of 0 is replaced by a free one. Returns -1 if the port is in use.
int bind_port(unsigned *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (bind(fd, (struct sockaddr *)&address, sizeof address) != 0) {
        close(fd);
        return -1;
    }
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *port = ntohs(address.sin_port);
    return fd;
}

const char *free_port(void) {
    for (;;) {
        unsigned port = 0;
        int first = bind_port(&port), second = bind_port(&(unsigned){port + 1});
        close(first);
        close(second);
        if (second >= 0) return textf("%u", port);
    }
}

const char *start_realm(const char *const *options) {
    enum { FIXED_WORDS = 4 };
    const char *words[MAX_WORDS] = {arwic_path(), "realm", "--dat-dir",
                                    textf("%s", path_of_sample_data().text)};
    for (size_t i = 0; options && options[i]; i++) {
        require(FIXED_WORDS + i + 1 < MAX_WORDS);
        words[FIXED_WORDS + i] = options[i];
    }
    process realm = start_program(words, NULL);
    await_text(realm.out_path, "\n");
    return textf("127.0.0.1:%ld", strtol(contents_of(realm.out_path), NULL, 10));
}

void play_server(const char *address, const char *account, const char *password) {
    setenv("ARWIC_PASSWORD", password, 1);
    process launcher = arwic_start("play", "--server", address, "--account", account, "--dat-dir",
                                   path_of_sample_data().text, "--headless", "--detach");
    unsetenv("ARWIC_PASSWORD");
    output_of(launcher);
}
