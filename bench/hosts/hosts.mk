# moray-bench-hosts: each host with and without Moray. BENCH_FLAGS goes to the program.
#
# NAME.cpp is built if the adapter NAME is present, and linked with its host and the core. An
# adapter's makefile sets NAME_BENCH_LIBRARIES to those of its own libraries that must be linked too.

BENCHED_HOSTS = $(filter $(PRESENT_ADAPTERS),$(basename $(notdir $(wildcard bench/hosts/*.cpp))))
HOST_OBJECTS := $(call objects,$(BENCHED_HOSTS:%=bench/hosts/%.cpp))
$(HOST_OBJECTS): TARGET_FLAGS = $(call host_cflags,$(basename $(<F)))

# What a program needs to drive the hosts, and its recipe.
HOST_DRIVERS := $(HOST_OBJECTS) $(foreach name,$(BENCHED_HOSTS),$($(name)_BENCH_LIBRARIES)) \
    $(BUILD)/libmoray.a
link_with_hosts = $(call step,LINK)$(CXX) $(ARCH_FLAGS) $(CXXFLAGS) $(LDFLAGS) $^ \
    -Wl,-rpath,'$$ORIGIN' $(foreach name,$(BENCHED_HOSTS),$(call host_libs,$(name))) -ldl -pthread -o $@

$(BUILD)/moray-bench-hosts: $(call objects,bench/hosts/main.cpp bench/clock.cpp) $(TIMER_OBJECTS) \
        $(SUBJECT_OBJECTS) $(HOST_DRIVERS) | $(ADAPTER_LIBRARIES)
	$(link_with_hosts)

.PHONY: bench-hosts check-bench-hosts
bench-hosts: $(BUILD)/moray-bench-hosts
	@$< $(BENCH_FLAGS)

# One turn of each row, for the comparison of bytes that precedes it.
check-bench-hosts: $(BUILD)/moray-bench-hosts
	$< --seconds=0 >/dev/null
ifeq ($(ARCH),x86_64)
check-arch: $(if $(BENCHED_HOSTS),check-bench-hosts)
endif
