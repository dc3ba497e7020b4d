# It holds the OpenSSL provider, and needs no part of cryptsetup to build.
ADAPTERS += cryptsetup
cryptsetup_HOST := libcrypto
cryptsetup_LIBRARIES := $(BUILD)/libmoray-cryptsetup.so
cryptsetup_VERSION = $(call symbol_version,cryptsetup,libcrypto.so,EVP_CIPHER_fetch)

CRYPTSETUP_OBJECTS := $(call objects,$(wildcard c_glue/adapters/cryptsetup/*.c))
$(CRYPTSETUP_OBJECTS): TARGET_FLAGS = $(ADAPTER_FLAGS) $(call host_cflags,cryptsetup)

$(cryptsetup_LIBRARIES): $(CRYPTSETUP_OBJECTS) $(PRELOAD_OBJECTS) $(BUILD)/libmoray.a \
        $(call objects,$(filter-out %/module.c,$(wildcard c_glue/adapters/openssl/*.c)))
	$(call link_preload,$(cryptsetup_VERSION) CRYPTSETUP_2.0)
