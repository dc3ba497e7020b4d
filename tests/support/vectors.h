// The public known answers, which live outside the project.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// $MORAY_SHARED/vectors
std::filesystem::path vectors_folder();

bool running_in_ci();

// Leaves the test, and says so, if the vectors are absent. In CI that is a failure.
#define REQUIRE_VECTORS()                                                                    \
    if (!std::filesystem::exists(vectors_folder())) {                                        \
        ASSERT_FALSE(running_in_ci()) << "CI needs " << vectors_folder();                    \
        GTEST_SKIP() << "left out: the public vectors, as there is no " << vectors_folder(); \
    }

struct Record {
    std::string place;  // file and line
    std::map<std::string, std::string> fields;
};

// A file with one case a line, as name=value fields.
std::vector<Record> read_lines(const std::filesystem::path &path);

// An AES submission file. Each record starts at a KEY= line, and keeps the first value of each
// name.
std::vector<Record> read_submission(const std::filesystem::path &path);
