#ifndef EXAMPLES_PROCESS_H
#define EXAMPLES_PROCESS_H

// Call this before opening any file. It keeps keys and plaintext out of core dumps, and messages
// out of the output.
void protect_process(void);

#endif
