# Descriptors to link against, and a replacement to preload.

ADAPTERS += nettle
nettle_HOST := nettle
nettle_HEADERS := c_glue/adapters/nettle/moray_nettle.h
nettle_LIBRARIES := $(BUILD)/libmoray-nettle.so $(BUILD)/libmoray-nettle-preload.so
nettle_BENCH_LIBRARIES := $(BUILD)/libmoray-nettle.so
nettle_VERSION = $(call symbol_version,nettle,libnettle.so,nettle_twofish_encrypt)

nettle_objects = $(call objects,$(patsubst %,c_glue/adapters/nettle/%.c,$(1)))
$(call nettle_objects,%): TARGET_FLAGS = $(ADAPTER_FLAGS) $(call host_cflags,nettle)

$(BUILD)/libmoray-nettle.so: $(call nettle_objects,descriptors wrappers) $(BUILD)/libmoray.a
	$(call link_adapter,-Xlinker -soname=$(@F) $(call host_libs,nettle) -pthread)

$(BUILD)/libmoray-nettle-preload.so: $(call nettle_objects,preload wrappers) \
        $(PRELOAD_OBJECTS) $(BUILD)/libmoray.a
	$(call link_preload,$(nettle_VERSION))
