// A file called unfinished-XXXXXX, which is removed if the program exits or a signal ends it. Only
// SIGKILL or a power cut leaves it behind. Both calls return -1 and set errno if they fail.
#ifndef EXAMPLES_DRAFT_H
#define EXAMPLES_DRAFT_H

// Returns its descriptor. A program has one draft at a time.
int open_draft(const char *folder);

// Renames it, unless `path` exists.
int name_draft(const char *path);

#endif
