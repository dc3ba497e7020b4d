// Prints the races as one table, in place of Google Benchmark's console format.
#pragma once

#include <benchmark/benchmark.h>

#include "race.h"

class Table : public benchmark::BenchmarkReporter {
public:
    explicit Table(std::vector<Library> peers) : peers_(std::move(peers)) {}

    bool ReportContext(const Context &context) override;
    void ReportRuns(const std::vector<Run> &runs) override;

private:
    [[nodiscard]] std::vector<std::string> columns() const;

    std::vector<Library> peers_;
};
