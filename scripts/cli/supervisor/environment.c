#include "scripts/cli/supervisor/environment.h"

#include <fnmatch.h>
#include <unistd.h>

#include "common/base/vector.h"

static bool is_the_instances(const char *variable) {
    static const char *const patterns[] = {"HOME=*", "XDG_*_HOME=*", "XDG_RUNTIME_DIR=*", "ARWIC_INSTANCE=*",
                                           "ARWIC_PASSWORD=*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], variable, 0) == 0) return true;
    return false;
}

void environment_pack(buffer *out) {
    for (char **variable = environ; *variable; variable++)
        if (!is_the_instances(*variable)) buffer_add(out, *variable, strlen(*variable) + 1);
}

char **environment_with(span packed) {
    VECTOR(char *) list = {0};
    for (size_t at = 0; at < packed.size; at += strlen((const char *)packed.data + at) + 1)
        vector_push(&list, (char *)packed.data + at);
    size_t given = list.count;
    for (char **own = environ; *own; own++) {
        size_t name = strcspn(*own, "=") + 1;
        bool replaced = false;
        for (size_t i = 0; i < given; i++) replaced |= strncmp(list.items[i], *own, name) == 0;
        if (!replaced) vector_push(&list, *own);
    }
    vector_push(&list, NULL);
    return list.items;
}
