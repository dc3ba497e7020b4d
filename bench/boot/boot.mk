# The boot disk: a floppy image on which SYSLINUX starts moray.elf.

SYSLINUX_MODULES ?= /usr/lib/syslinux/modules/bios

.PHONY: boot-disk test-boot
ifeq ($(ARCH),x86)
boot-disk: $(BUILD)/moray-boot.img ; @:
programs: $(BUILD)/moray-boot.img
test-boot test-full-arch check-arch: unittest/tests/boot
unittest/tests/boot: export PYTHONPATH := tests/programs:tests/support
unittest/tests/boot: $(BUILD)/moray-boot.img $(BUILD)/moray-info | need-tool/bochs

BOOT_LIBRARY_C := $(filter-out %/compiled.c %/environment.c %/key_alloc.c,$(LIBRARY_C))
BOOT_PROGRAM_C := $(wildcard bench/boot/*.c) tools/info/answers.c \
    $(filter-out %/main.c %/tsv.c %/trade_off.c %/crossover.c,$(wildcard bench/cycles/*.c))
boot_objects = $(patsubst %,$(BUILD)/boot/%.o,$(subst /./,/,$(1)))

# The user's CFLAGS may name a later CPU, and a compiler's hardening needs libc, so the C is built
# again. The library's is otherwise as it ships: position-independent, with memcpy inlined.
BOOT_FLAGS := -O2 $(LIBRARY_CPU_FLAGS) -fno-stack-protector -U_FORTIFY_SOURCE -fvisibility=hidden
$(call boot_objects,$(BOOT_LIBRARY_C)): BOOT_FLAGS += -fPIC -DMORAY_NO_ENVIRONMENT
$(call boot_objects,$(BOOT_PROGRAM_C)): BOOT_FLAGS += -fno-pic -ffreestanding

$(BUILD)/boot/%.c.o: %.c | need-tool/$(firstword $(CC))
	$(call step,CC)$(CC) $(ARCH_FLAGS) $(C_LANGUAGE) $(STRICT) $(INCLUDES) $(BOOT_FLAGS) \
	    -MMD -MP -c $< -o $@

# Without libgcc too, which Debian builds for the Pentium Pro.
$(BUILD)/moray.elf: bench/boot/boot.ld $(call boot_objects,$(BOOT_PROGRAM_C) $(BOOT_LIBRARY_C)) \
        $(call objects,bench/boot/start.asm) $(filter %.asm.o,$(LIBRARY_OBJECTS))
	$(call step,LINK)$(CC) $(ARCH_FLAGS) -nostdlib -static -no-pie \
	    -Wl,--eh-frame-hdr,--build-id=none -T $^ -o $@

$(BUILD)/moray-boot.img: $(BUILD)/moray.elf bench/boot/syslinux.cfg \
        | need-tool/mformat need-tool/syslinux need-file/$(SYSLINUX_MODULES)/mboot.c32
	$(call step,IMAGE)rm -f $@ && mformat -i $@ -C -f 1440 -v MORAY :: && syslinux --install $@ && \
	    mcopy -i $@ $^ $(addprefix $(SYSLINUX_MODULES)/,mboot.c32 libcom32.c32) ::

-include $(wildcard $(BUILD)/boot/*/*.d $(BUILD)/boot/*/*/*.d)
else
boot-disk test-boot: %: x86/%
endif
