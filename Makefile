# A short front for CMake. CMAKE_FLAGS passes options on, as in: make CMAKE_FLAGS=-DHASHLODE_CUDA=OFF
BUILD ?= build
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory

CONFIGURE = cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)

.PHONY: all demo test install packages clean

all:
	@tools/install-dependencies build
	$(CONFIGURE) -DBUILD_TESTING=OFF
	$(COMPILE)

demo: all
	$(BUILD)/hashlode -a x11 --demo --time-limit 10

test:
	@tools/install-dependencies build test
	$(CONFIGURE) -DBUILD_TESTING=ON
	$(COMPILE)
	ctest --test-dir $(BUILD) --output-on-failure --no-tests=error $(CTEST_FLAGS)

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

# With kernels for every card, which takes much longer than a build for this machine's.
packages: BUILD = build-release
packages: override CMAKE_FLAGS := -DHASHLODE_CUDA_ARCHITECTURES=release $(CMAKE_FLAGS)
packages: all
	@tools/install-dependencies package
	cd $(BUILD) && cpack && $(CURDIR)/packaging/hiveos/make-package ./hashlode

clean:
	rm -rf $(BUILD)
