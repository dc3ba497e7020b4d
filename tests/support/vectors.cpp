#include "support/vectors.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

std::filesystem::path vectors_folder() {
    const char *shared = std::getenv("MORAY_SHARED");
    return std::filesystem::path(shared ? shared : "../shared") / "vectors";
}

bool running_in_ci() {
    const char *value = std::getenv("CI");
    return value != nullptr && *value != '\0';
}

std::vector<Record> read_lines(const std::filesystem::path &path) {
    std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::vector<Record> records;
    std::string line;
    for (int number = 1; std::getline(file, line); number++) {
        Record record{path.filename().string() + ":" + std::to_string(number), {}};
        std::istringstream words(line.substr(0, line.find_first_of("#;")));
        for (std::string word; words >> word;) {
            if (const std::size_t equals = word.find('='); equals != std::string::npos) {
                record.fields[word.substr(0, equals)] = word.substr(equals + 1);
            }
        }
        if (!record.fields.empty()) {
            records.push_back(record);
        }
    }
    return records;
}

std::vector<Record> read_submission(const std::filesystem::path &path) {
    std::vector<Record> records;
    for (Record &line : read_lines(path)) {
        if (line.fields.contains("KEY")) {
            records.push_back(line);
        } else if (!records.empty()) {
            records.back().fields.merge(line.fields);
        }
    }
    return records;
}
