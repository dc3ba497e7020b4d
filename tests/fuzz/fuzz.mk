# The libFuzzer target. `make fuzz` runs it for FUZZ_SECONDS, and keeps its corpus and any input
# that fails in $(BUILD)/fuzz/. FUZZ_FLAGS goes to libFuzzer.

FUZZ_SECONDS ?= 600
FUZZER := $(BUILD)/fuzz/fuzzer

REFERENCE_OBJECTS := $(call objects,$(wildcard tests/reference/*.cpp)) $(call peer_objects,nettle)
REFERENCE_LIBS = $(call package_libs,nettle)

$(eval $(call join_sources,fuzz,$(wildcard tests/fuzz/*.cpp)))
-include $(patsubst %.o,%.d,$(call joined_object,fuzz))

# Only the library is instrumented, so every program with this target shares its objects.
FUZZ_OBJECTS := $(call joined_object,fuzz) $(call objects,tests/support/watch.cpp) \
    $(REFERENCE_OBJECTS) $(SUBJECT_OBJECTS)
FUZZ_LINK_FLAGS = $(WRAPPED:%=-Wl,--wrap=%) $(PLANTED_WRAPS) $(REFERENCE_LIBS)

# For FuzzedDataProvider.h.
FUZZ_CHOOSERS := $(call joined_object,fuzz) $(call objects,tests/sanitizers/replay.cpp)
FUZZER_HEADERS = $(shell clang -print-resource-dir)/include
$(FUZZ_CHOOSERS): TARGET_FLAGS = -idirafter $(FUZZER_HEADERS)
$(FUZZ_CHOOSERS): private CXXFLAGS := $(patsubst -O2,-O1,$(CXXFLAGS))
$(FUZZ_CHOOSERS): | need-tool/clang

$(FUZZER): $(FUZZ_OBJECTS) $(BUILD)/variants/clang-address/libmoray.a | need-sanitizers/clang
	$(call step,LINK)clang++ $(ARCH_FLAGS) $(ADDRESS_SANITIZER) -fsanitize=fuzzer $^ \
	    $(FUZZ_LINK_FLAGS) -o $@

.PHONY: fuzz check-fuzzer
fuzz: $(FUZZER)
	@mkdir -p $(<D)/corpus
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -artifact_prefix=$(<D)/ $(FUZZ_FLAGS) $(<D)/corpus

check-arch: check-fuzzer
check-fuzzer: $(FUZZER) | need-tool/$(PYTHON)
	@$(call run_python_check,tests/fuzz)
