# The library's C under each compiler's sanitizers.

SANITIZERS := $(BUILD)/sanitizers
CXX_FOR_gcc := g++
CXX_FOR_clang := clang++

ADDRESS_PROGRAMS := $(SANITIZERS)/gcc-address $(SANITIZERS)/clang-address
$(ADDRESS_PROGRAMS): $(SANITIZERS)/%-address: $(call objects,tests/sanitizers/replay.cpp) \
        $(FUZZ_OBJECTS) $(BUILD)/variants/%-address/libmoray.a | need-sanitizers/%
	$(call step,LINK)$(CXX_FOR_$*) $(ARCH_FLAGS) $(ADDRESS_SANITIZER) $^ $(FUZZ_LINK_FLAGS) -o $@

THREAD_PROGRAMS := $(SANITIZERS)/gcc-thread $(SANITIZERS)/clang-thread
$(THREAD_PROGRAMS): $(SANITIZERS)/%-thread: \
        $(call objects,tests/sanitizers/threads.cpp) $(SUBJECT_OBJECTS) \
        $(BUILD)/variants/%-thread/libmoray.a
	$(call step,LINK)$(CXX_FOR_$*) -fsanitize=thread $^ $(PLANTED_WRAPS) -pthread -o $@

.PHONY: check-sanitizers
check-arch: check-sanitizers
check-sanitizers: $(ADDRESS_PROGRAMS) $(if $(filter x86_64,$(ARCH)),$(THREAD_PROGRAMS)) \
        | need-tool/$(PYTHON)
	@$(call run_python_check,tests/sanitizers)
