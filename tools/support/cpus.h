// Real CPUs, made up from their family, model and features, and the traits that each should get.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include "cpu/cpu.h"
}

struct MadeUpCpu {
    std::string name;
    moray_cpuid id;
    std::uint32_t traits;
};

// All that can run this architecture's code, from the least able to the most.
const std::vector<MadeUpCpu> &made_up_cpus();

const MadeUpCpu &cpu_named(std::string_view name);
