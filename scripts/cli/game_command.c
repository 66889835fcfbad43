#include "scripts/cli/game_command.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char HOST_MARK[] = "{host}", PORT_MARK[] = "{port}", HOST[] = "127.0.0.1";

static size_t count_words(char *const *words) {
    size_t count = 0;
    while (words && words[count]) count++;
    return count;
}

static void wipe(char *const *words) {
    for (size_t i = 0; words && words[i]; i++) explicit_bzero(words[i], strlen(words[i]));
}

void game_command_hide(invocation *inv) {
    size_t count = count_words(inv->trailing);
    char **copy = arena_take(&inv->memory, count + 1, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = arena_text(&inv->memory, inv->trailing[i], strlen(inv->trailing[i]));
    wipe(inv->trailing);
    inv->trailing = copy;
}

void game_command_forget(invocation *inv) {
    wipe(inv->trailing);
    inv->trailing = NULL;
}

static char *fill_in(const char *word, const char *port, arena *memory) {
    char *filled = arena_take(memory, 2 * strlen(word) + 1, 1); // no value is twice as long as its mark
    char *end = filled;
    while (*word) {
        if (strncmp(word, HOST_MARK, strlen(HOST_MARK)) == 0) {
            end = stpcpy(end, HOST);
            word += strlen(HOST_MARK);
        } else if (strncmp(word, PORT_MARK, strlen(PORT_MARK)) == 0) {
            end = stpcpy(end, port);
            word += strlen(PORT_MARK);
        } else {
            end = mempcpy(end, word, 1);
            word++;
        }
    }
    return filled;
}

// A pipe's reader would wait for the game to end, and its leaving would kill the game with SIGPIPE.
static bool is_pipe(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

static void *reap(void *game) {
    waitpid(*(const pid_t *)game, NULL, 0);
    return NULL;
}

// Returns 0 or an error number.
static int spawn(char *const *words, pid_t *game) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (is_pipe(fd)) posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);

    int error = posix_spawnp(game, words[0], &files, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

bool game_command_start(invocation *inv, uint32_t port, failure *why) {
    size_t count = count_words(inv->trailing);
    if (!count) return true;
    const char *port_text = arena_format(&inv->memory, "%u", port);
    char **words = arena_take(&inv->memory, count + 1, sizeof *words);
    for (size_t i = 0; i < count; i++) words[i] = fill_in(inv->trailing[i], port_text, &inv->memory);
    pid_t *game = arena_take(&inv->memory, 1, sizeof *game);
    int error = spawn(words, game);
    pthread_t reaper;
    if (!error && pthread_create(&reaper, NULL, reap, game) == 0) pthread_detach(reaper);
    // A whole command line in one pair of quotes, or NAME=VALUE, would put a password in the first word.
    int shown = (int)strcspn(words[0], " =");
    if (error && words[0][shown])
        failure_set(why,
                    "cannot run %.*s...: %s. No shell reads the command, so give each argument as a word",
                    shown, words[0], strerror(error));
    else if (error)
        failure_set(why, "cannot run %s: %s", words[0], strerror(error));
    wipe(words);
    game_command_forget(inv);
    return !error;
}
