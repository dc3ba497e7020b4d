# The provider under libcrypto, and on x86-64 under the openssl command too.

OPENSSL_TEST_OBJECTS := $(call objects,tests/adapters/openssl_test.cpp)
$(eval $(call use_gtest,$(OPENSSL_TEST_OBJECTS)))
$(OPENSSL_TEST_OBJECTS): private INCLUDES += $(call host_cflags,openssl)

$(BUILD)/openssl-tests: $(OPENSSL_TEST_OBJECTS) $(call peer_objects,gcrypt)
	$(call step,LINK)$(CXX) $(ARCH_FLAGS) $(CXXFLAGS) $(LDFLAGS) $^ \
	    $(call host_libs,openssl) $(call package_libs,libgcrypt gtest_main) -pthread -o $@

check-adapter/openssl: export OPENSSL_MODULES := $(abspath $(BUILD))/ossl-modules
check-adapter/openssl: $(BUILD)/openssl-tests $(openssl_LIBRARIES) \
        | need-tool/$(PYTHON) need-tool/openssl
	$< --gtest_brief=1 $(TEST_FLAGS)
	MORAY_VARIABLE_TIME=1 $< --gtest_brief=1 --gtest_filter='Timing.*:*GivesLibgcryptsBytes*'
ifeq ($(ARCH),x86_64)
	@$(call run_python_check,tests/adapters/openssl)
endif
