# The guard-page tests: at every length, and in moray-strays on a library that leaves its buffers.

STRAY_WRAPS := serpent_portable_decrypt serpent_expand cbc_decrypt
$(BUILD)/moray-strays: \
        $(call objects,tests/buffer_test.cpp tests/guards/strays.c tests/support/fixtures.cpp) \
        $(REFERENCE_OBJECTS) $(SUBJECT_OBJECTS) $(BUILD)/libmoray.a
	$(call step,LINK)$(CXX) $(ARCH_FLAGS) $(CXXFLAGS) $(LDFLAGS) $^ \
	    $(STRAY_WRAPS:%=-Wl,--wrap=moray_%) $(REFERENCE_LIBS) $(call package_libs,gtest_main) -o $@

.PHONY: check-guards check-lengths
check-arch: check-guards check-lengths

# `make test` samples the lengths. This takes every one.
check-lengths: $(BUILD)/moray-tests
	MORAY_TEST_FULL=1 $< --gtest_brief=1 --gtest_filter='*.EveryLength*GuardPages*'

check-guards: $(BUILD)/moray-strays | need-tool/$(PYTHON)
	@$(call run_python_check,tests/guards)
