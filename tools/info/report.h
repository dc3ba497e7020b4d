// The parts of moray-info's report.
#ifndef INFO_REPORT_H
#define INFO_REPORT_H

void print_cpu(void);
void print_environment(void);
void print_keys(void);
void print_missing_kernels(void);

#endif
