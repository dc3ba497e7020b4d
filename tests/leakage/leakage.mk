# The statistical timing test of default Twofish keys.

LEAKAGE_OBJECTS := $(call objects,$(wildcard tests/leakage/*.cpp))
$(LEAKAGE_OBJECTS): TARGET_FLAGS := -msse2

$(BUILD)/moray-leakage: $(LEAKAGE_OBJECTS) $(BUILD)/libmoray.a
	$(call step,LINK)$(CXX) $(ARCH_FLAGS) $(CXXFLAGS) $(LDFLAGS) $^ -o $@

.PHONY: check-leakage
check-arch: check-leakage
check-leakage: $(BUILD)/moray-leakage | need-tool/$(PYTHON)
	@$(call run_python_check,tests/leakage)
