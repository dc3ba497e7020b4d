#define _GNU_SOURCE  // for dlvsym and its kin

#include "preloads.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>

static const struct link_map *library_at(const void *address) {
    Dl_info info;
    void *library = NULL;
    return address && dladdr1(address, &info, &library, RTLD_DL_LINKMAP) ? library : NULL;
}

// In that library, or one that it needs. The main program has no name, and would find ours.
static void *look_from(const char *path, const char *name, const char *version) {
    static const char in_the_preload;
    void *handle = *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!handle) {
        return NULL;
    }
    void *found = dlvsym(handle, name, version);
    const struct link_map *host = library_at(found);
    if (host && host != library_at(&in_the_preload)) {
        dlclose(dlopen(host->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE));
    } else {
        found = NULL;
    }
    dlclose(handle);
    return found;
}

struct listed {
    int index, count;
    char path[PATH_MAX];
};

// It only copies the path, as dlopen could deadlock in here.
static int list_library(struct dl_phdr_info *library, size_t size, void *data) {
    (void)size;
    struct listed *listed = data;
    if (listed->count++ == listed->index) {
        (void)snprintf(listed->path, sizeof listed->path, "%s", library->dlpi_name);
    }
    return 0;
}

// From the last that was loaded, so that the host comes before any other preload.
static void *look_everywhere(const char *name, const char *version) {
    struct listed listed = {0};
    dl_iterate_phdr(list_library, &listed);
    void *found = NULL;
    for (listed.index = listed.count - 1; listed.index > 0 && !found; listed.index--) {
        listed.count = 0;
        dl_iterate_phdr(list_library, &listed);
        found = look_from(listed.path, name, version);
    }
    return found;
}

// RTLD_NEXT misses a host that came with a plug-in, and a tail call leaves no trace of the plug-in.
void *moray_hidden_definition(const char *name, const char *version, const void *caller) {
    void *found = dlvsym(RTLD_NEXT, name, version);
    const struct link_map *plug_in = found ? NULL : library_at(caller);
    if (plug_in) {
        found = look_from(plug_in->l_name, name, version);
    }
    return found ? found : look_everywhere(name, version);
}
