# What differs between targets. ARCH is x86_64, x86, windows, or another CPU's name. It follows CC,
# unless the command line sets it.

ifeq ($(origin ARCH) $(ARCH) $(origin CC),command line windows default)
CC := x86_64-w64-mingw32-gcc
endif

# There may be no compiler to ask.
HOST_CPU := $(shell uname -m)
TRIPLE := $(or $(shell $(CC) $(CFLAGS) -dumpmachine 2>/dev/null),$(HOST_CPU))
TARGET_CPU := $(firstword $(subst -, ,$(TRIPLE)))
FOR_WINDOWS := $(findstring -w64-,$(TRIPLE))
# The triple does not show -m32.
FOR_I386 := $(filter 1,$(shell echo __i386__ | $(CC) $(CFLAGS) -E -P - 2>/dev/null))

ARCH := $(if $(FOR_WINDOWS),windows,$(if $(FOR_I386),x86,$(TARGET_CPU)))
PKG_CONFIG := pkg-config

ifeq ($(ARCH),x86_64)
BUILD ?= build
OBJECT_FORMAT := elf64
ASM_TARGET := x86_64
LIBRARY_CPU_FLAGS := -fcf-protection
else ifeq ($(ARCH),x86)
BUILD ?= build/x86
ARCH_FLAGS := -m32
OBJECT_FORMAT := elf32
ASM_TARGET := x86
# A Pentium has neither cmov nor endbr32, which some compilers emit unasked.
LIBRARY_CPU_FLAGS := -march=i586 -mtune=generic -fcf-protection=none
# Clang's unwind data loses track of the stack pointer around some calls, so it must not rest on it.
CLANG_FLAGS := -fno-omit-frame-pointer
# PKG_CONFIG_PATH names 64-bit libraries, so 32-bit ones have X86_PKG_CONFIG_PATH.
DEBIAN_GCRYPT := $(and $(wildcard /usr/lib/i386-linux-gnu/libgcrypt.so.20),\
    $(wildcard /usr/include/gcrypt.h),:tools/support/peers/x86)
X86_MODULES := /usr/lib/i386-linux-gnu/pkgconfig:/usr/lib32/pkgconfig$(DEBIAN_GCRYPT)
PKG_CONFIG := PKG_CONFIG_PATH='$(X86_PKG_CONFIG_PATH)' PKG_CONFIG_LIBDIR=$(X86_MODULES) pkg-config
else ifeq ($(ARCH),windows)
ifneq ($(TARGET_CPU)$(FOR_WINDOWS),x86_64-w64-)
$(error Windows needs mingw-w64 for x86-64, and CC=$(CC) is missing or is another compiler)
endif
BUILD ?= build/windows
OBJECT_FORMAT := win64
ASM_TARGET := x86_64
# COFF has no visibility: a DLL's exports are listed instead.
ARCH_FLAGS := -Wno-attributes
EXE := .exe
else ifeq ($(ARCH),$(TARGET_CPU))
# No assembly: the portable kernels alone.
BUILD ?= $(if $(filter $(HOST_CPU),$(ARCH)),build,build/$(ARCH))
else
$(error ARCH=$(ARCH) is not supported: give x86_64, x86 or windows, or set CC for another CPU)
endif

# The flags that the library needs from the compiler $(1) in particular.
compiler_flags = $(if $(CLANG_FLAGS),\
    $(if $(filter 1,$(shell echo __clang__ | $(1) -E -P - 2>/dev/null)),$(CLANG_FLAGS)))

# The tests, checks, benchmarks and adapters are for these targets.
LINUX_X86 := $(filter x86_64 x86,$(ARCH))

ifeq ($(origin AR)$(LINUX_X86),default)
AR := $(shell $(CC) $(CFLAGS) -print-prog-name=ar)
endif

# x86/GOAL makes GOAL as 32-bit code.
x86/%:
	@$(MAKE) --no-print-directory ARCH=x86 BUILD=$(X86_BUILD) $*
X86_BUILD := $(BUILD)$(if $(filter x86_64,$(ARCH)),/x86)

# The goals $(1) for each architecture, or only for the one that the command line names.
for_each_arch = $(1) $(if $(filter file/x86_64,$(origin ARCH)/$(ARCH)),$(addprefix x86/,$(1)))

# The recipe of a goal that has no 32-bit form.
only_for_x86_64 = $(error make $@ is for ARCH=x86_64 only)
