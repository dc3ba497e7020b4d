#ifndef SUPPORT_CPU_NAME_H
#define SUPPORT_CPU_NAME_H

// Such as "AMD EPYC (family 25, model 1)", in static storage.
const char *cpu_name(void);

#endif
