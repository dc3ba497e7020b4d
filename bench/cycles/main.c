// moray-cycles: times the kernels with RDTSC, in the units of the Twofish and Serpent papers.
#define _GNU_SOURCE  // for sched_setaffinity

#include <err.h>
#include <getopt.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table.h"
#include "trade_off.h"
#include "tsv.h"

static const char help[] =
    "moray-cycles [OPTION...]\n"
    "  --tsv            print a figure to a line, with tabs between the fields\n"
    "  --kernel=TEXT    time only the kernels whose names contain TEXT\n"
    "  --keying         instead, show when each of Twofish's keying options is the best\n"
    "  --constant-time  with --keying: leave out the options that leak\n"
    "  --samples=N      for each figure: 1 to 255, and 255 unless given\n"
    "  --cpu=N          run on that CPU, instead of the one that the program starts on\n";

static struct {
    bool tsv;
    bool keying;
    unsigned flags;
    const char *kernel;
    unsigned samples;
    int cpu;
} options = {.samples = MAX_SAMPLES, .cpu = -1};

static int number(const char *option, int least, int most) {
    char *end;
    const long value = strtol(optarg, &end, 10);
    if (end == optarg || *end || value < least || value > most) {
        errx(EXIT_FAILURE, "%s takes a number from %d to %d, not '%s'", option, least, most,
             optarg);
    }
    return (int)value;
}

static void read_options(int count, char **arguments) {
    static const struct option known[] = {
        {"tsv", no_argument, NULL, 't'},           {"kernel", required_argument, NULL, 'k'},
        {"keying", no_argument, NULL, 'y'},        {"constant-time", no_argument, NULL, 'n'},
        {"samples", required_argument, NULL, 's'}, {"cpu", required_argument, NULL, 'c'},
        {"help", no_argument, NULL, 'h'},          {NULL, 0, NULL, 0},
    };
    for (int option; (option = getopt_long(count, arguments, "", known, NULL)) != -1;) {
        switch (option) {
            case 't':
                options.tsv = true;
                break;
            case 'k':
                options.kernel = optarg;
                break;
            case 'y':
                options.keying = true;
                break;
            case 'n':
                options.flags = MORAY_CONSTANT_TIME;
                break;
            case 's':
                options.samples = (unsigned)number("--samples", 1, MAX_SAMPLES);
                break;
            case 'c':
                options.cpu = number("--cpu", 0, CPU_SETSIZE - 1);
                break;
            case 'h':
                printf("%s", help);
                exit(EXIT_SUCCESS);
            default:
                errx(EXIT_FAILURE, "see --help");
        }
    }
    if (optind < count) {
        errx(EXIT_FAILURE, "unknown argument '%s': see --help", arguments[optind]);
    }
    if (options.keying && (options.tsv || options.kernel)) {
        errx(EXIT_FAILURE, "--keying goes with neither --tsv nor --kernel");
    }
    if (options.flags && !options.keying) {
        errx(EXIT_FAILURE, "--constant-time needs --keying");
    }
}

static void pin(int cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET((size_t)cpu, &only);
    if (sched_setaffinity(0, sizeof only, &only) != 0) {
        err(EXIT_FAILURE, "cannot run on CPU %d", cpu);
    }
}

static bool wanted(const char *kernel) { return !options.kernel || strstr(kernel, options.kernel); }

static const char *show_survey(struct survey *survey) {
    struct survey_settings settings = {.hosted = true, .rounds = options.samples, .wanted = wanted};
    moray_tables *tables[TABLE_KINDS] = {NULL};
    for (size_t kind = 0; kind < TABLE_KINDS; kind++) {
        const moray_status status = moray_tables_new(&tables[kind], tables_kind(kind));
        if (status != MORAY_OK) {
            warnx("warning: some large tables are left out: %s", moray_status_message(status));
        }
        settings.tables[kind] = tables[kind];
    }
    survey_run(survey, &settings);
    if (survey->row_count == 0 && !survey->left_out) {
        errx(EXIT_FAILURE, "this CPU runs no kernel with '%s' in its name", options.kernel);
    }
    (options.tsv ? print_tsv : print_table)(survey);
    for (size_t kind = 0; kind < TABLE_KINDS; kind++) {
        moray_tables_free(tables[kind]);
    }
    return survey->left_out;
}

int main(int count, char **arguments) {
    read_options(count, arguments);
    pin(options.cpu < 0 ? sched_getcpu() : options.cpu);

    static struct survey survey;
    const char *left_out = options.keying
                               ? show_trade_off(&survey.trust, options.samples, options.flags)
                               : show_survey(&survey);
    if (fflush(stdout) != 0) {
        err(EXIT_FAILURE, "cannot write the figures");
    }
    if (left_out) {
        warnx("warning: some rows are left out: %s", left_out);
    }
    const char *warnings[] = {trust_timer_warning(&survey.trust),
                              trust_noise_warning(&survey.trust)};
    for (size_t index = 0; index < sizeof warnings / sizeof warnings[0]; index++) {
        if (warnings[index]) {
            warnx("warning: %s", warnings[index]);
        }
    }
    return EXIT_SUCCESS;
}
