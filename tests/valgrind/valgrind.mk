# The constant-time check under valgrind, of the library as built and of its C from Clang.

VALGRIND_OBJECTS := $(call objects,tests/valgrind/main.cpp) $(SUBJECT_OBJECTS)
$(call objects,tests/valgrind/main.cpp): | need-tool/valgrind

$(BUILD)/valgrind/built: $(VALGRIND_OBJECTS) $(call objects,tests/variants/planted.c) \
    $(BUILD)/libmoray.a
$(BUILD)/valgrind/clang: $(VALGRIND_OBJECTS) $(BUILD)/variants/clang/libmoray.a

# Static, as valgrind otherwise needs the debugging symbols of the 32-bit loader.
$(BUILD)/valgrind/built $(BUILD)/valgrind/clang:
	$(call step,LINK)$(CXX) $(ARCH_FLAGS) -static $^ $(PLANTED_WRAPS) -o $@

.PHONY: check-valgrind
check-arch: check-valgrind
check-valgrind: $(BUILD)/valgrind/built $(BUILD)/valgrind/clang | need-tool/$(PYTHON)
	@$(call run_python_check,tests/valgrind)
