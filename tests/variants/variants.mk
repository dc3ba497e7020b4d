# The library's C again, from another compiler or with a sanitizer, in $(BUILD)/variants/NAME/.
# Each libmoray.a there shares the usual build's assembly, and has planted.c in it.

# MORAY_SECRETS_IN_C shows a sanitizer the copies that the modes otherwise make in assembly.
# Instrumenting every forced inlining would take minutes, and GCC warns of its own additions.
SANITIZED := -O1 -g1 -fno-omit-frame-pointer -DMORAY_SECRETS_IN_C -Dalways_inline= -w
ADDRESS_SANITIZER := -fsanitize=address,undefined -fno-sanitize-recover=all

# The programs that link planted.c pass this to the linker.
PLANTED_WRAPS := $(addprefix -Xlinker --wrap=moray_,serpent_portable_encrypt serpent_expand \
    verify_tag unpad ghash_portable cmac_many ctr this_cpu)

#   $(1)  the name
#   $(2)  the compiler
#   $(3)  its flags
define variant
$(BUILD)/variants/$(1)/%.c.o: %.c | need-tool/$(firstword $(2))
	$$(call step,CC)$(2) $(ARCH_FLAGS) $(C_LANGUAGE) $(STRICT) $(INCLUDES) -fPIC \
	    -fvisibility=hidden $(LIBRARY_CPU_FLAGS) $(if $(findstring clang,$(1)),$(CLANG_FLAGS)) $(3) \
	    -MMD -MP -c $$< -o $$@

$(BUILD)/variants/$(1)/libmoray.a: $(BUILD)/variants/$(1)/tests/variants/planted.c.o \
        $(LIBRARY_OBJECTS:$(BUILD)/obj/%.c.o=$(BUILD)/variants/$(1)/%.c.o)
	$$(call step,AR)rm -f $$@ && $(AR) qcs $$@ $$^
endef

# valgrind 3.19 cannot read Clang's DWARF 5.
$(eval $(call variant,clang,clang,-O2 -gdwarf-4))
$(eval $(call variant,gcc-lto,gcc,-O3 -flto))
$(eval $(call variant,clang-lto,clang,-O3 -flto))
$(eval $(call variant,gcc-address,gcc,$(SANITIZED) $(ADDRESS_SANITIZER)))
$(eval $(call variant,clang-address,clang,$(SANITIZED) $(ADDRESS_SANITIZER) -fsanitize=fuzzer-no-link))
$(eval $(call variant,gcc-thread,gcc,$(SANITIZED) -fsanitize=thread))
$(eval $(call variant,clang-thread,clang,$(SANITIZED) -fsanitize=thread))

-include $(wildcard $(BUILD)/variants/*/*/*.d $(BUILD)/variants/*/*/*/*.d)
