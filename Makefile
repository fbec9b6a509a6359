# The front door. Each target installs the Debian packages that it lacks; CMakePresets.json defines the builds.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
CMAKE_FLAGS ?=

# Unlike -G, this leaves a folder with the generator that it already has.
CONFIGURE := CMAKE_GENERATOR=Ninja cmake --preset

BUILD_PACKAGES := gcc libc6-dev cmake ninja-build pkg-config libjansson-dev libssl-dev libnats-dev
TEST_PACKAGES := $(BUILD_PACKAGES) g++ libcmocka-dev libqhull-dev python3 python3-jsonschema nats-server openssl
FORMAT_PACKAGES := clang-format-19 black
LINT_PACKAGES := $(TEST_PACKAGES) $(FORMAT_PACKAGES) clang-19 clang-tidy-19 flake8 mypy

NATIVE := native-linux-x64 native-linux-arm64 native-win-x64
PACKAGES_linux-x64 := gcc libc6-dev
PACKAGES_linux-arm64 := gcc-aarch64-linux-gnu libc6-dev-arm64-cross
PACKAGES_win-x64 := clang-19 lld-19 gcc-mingw-w64-x86-64-win32

FOLDERS := include src scene net cli bindings examples tests tools bench web/keel/native
C_FILES = $(sort $(shell find $(FOLDERS) -name '*.[ch]' -o -name '*.cpp'))
PYTHON_FILES = $(sort $(shell find $(FOLDERS) -name '*.py'))

MAKEFLAGS += --no-print-directory
.PHONY: build run voyage cluster bench-workers install clean
.PHONY: configure-tests test coverage soak baseline lint format bindings
.PHONY: web test-web bench-web playground play pictures native $(NATIVE) dist dist-deb dist-npm dist-windows
.PHONY: dotnet-sdk dist-nuget test-csharp bench-csharp lint-csharp format-csharp
.NOTPARALLEL:

build:
	@tools/install-packages $(BUILD_PACKAGES)
	$(CONFIGURE) release $(CMAKE_FLAGS)
	cmake --build --preset release --parallel $(JOBS)

run: build
	build/bin/keel run examples/scenes/cargo-ship.json --steps 900

voyage: build
	@tools/install-packages python3
	@python3 -B examples/voyage.py build/bin

cluster: build
	@tools/install-packages nats-server python3
	python3 -B tools/cluster.py build/bin/keel examples/scenes/flotilla.json

bench-workers: build
	@tools/install-packages nats-server python3
	python3 -B bench/workers.py build/bin/keel $(BENCH_FLAGS)

configure-tests:
	@tools/install-packages $(TEST_PACKAGES)
	$(CONFIGURE) tests --log-level=WARNING $(CMAKE_FLAGS)

test: configure-tests
	cmake --build --preset tests --parallel $(JOBS)
	ctest --preset tests --parallel $(JOBS)

# Threads race on the counters, so a few branches get negative counts, which gcovr cannot parse.
coverage:
	@tools/install-packages $(TEST_PACKAGES) gcovr
	$(CONFIGURE) coverage $(CMAKE_FLAGS)
	cmake --build --preset coverage --parallel $(JOBS)
	find build/presets/coverage -name '*.gcda' -delete
	ctest --preset coverage --parallel $(JOBS)
	gcovr --gcov-ignore-parse-errors --filter src/ --sort-uncovered --print-summary --fail-under-line 90 \
	  --txt build/presets/coverage/lines.txt build/presets/coverage/src

soak: configure-tests
	cmake --build --preset tests --parallel $(JOBS) --target test_soak
	build/tests/trials/test_soak 1000000

# The command and the scenario, whose hashes every other build must match.
baseline: configure-tests
	cmake --build --preset tests --parallel $(JOBS) --target keel_cli print_hashes

lint:
	@tools/install-packages $(LINT_PACKAGES)
	@clang-format-19 --dry-run --Werror $(C_FILES)
	black --quiet --check --diff $(PYTHON_FILES)
	flake8 $(PYTHON_FILES)
	mypy $(filter-out tests/%,$(PYTHON_FILES))
	tools/check_layers.py
	$(CONFIGURE) address --log-level=WARNING
	@tools/tidy.py --jobs $(JOBS) build/presets/address $(filter-out web/% bindings/% %.windows.c,$(filter %.c,$(C_FILES)))

format:
	@tools/install-packages $(FORMAT_PACKAGES)
	@clang-format-19 -i $(C_FILES)
	black --quiet $(PYTHON_FILES)

bindings:
	@tools/install-packages python3
	python3 -B tools/generate_bindings.py

web/node_modules: web/package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node.js 20.19 or later, with npm." >&2; exit 1; }
	cd web && npm ci
	@touch $@

web: web/node_modules
	@tools/install-packages cmake python3 $(if $(shell command -v emcmake),,emscripten)
	tools/fetch-jansson build/jansson
	emcmake cmake -S web/keel/native -B build/web -DCMAKE_BUILD_TYPE=Release --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build build/web --parallel $(JOBS)
	cd web/keel && npm run build
	cp build/web/keel*.wasm build/web/NOTICES LICENSE web/keel/dist/

native: $(NATIVE)

$(NATIVE): native-%:
	@tools/install-packages cmake ninja-build $(PACKAGES_$*)
	tools/fetch-jansson build/jansson
	$(CONFIGURE) $* $(CMAKE_FLAGS)
	cmake --build build/presets/$* --parallel $(JOBS)
	rm -rf build/native/$*
	cmake --install build/presets/$* --strip >/dev/null

dist: dotnet-sdk dist-npm playground dist-deb dist-windows dist-nuget

# It holds the playground if that has been built.
dist-deb:
	@tools/install-packages $(BUILD_PACKAGES) dpkg-dev file
	$(CONFIGURE) deb $(CMAKE_FLAGS)
	cmake --build build/presets/deb --parallel $(JOBS) --target package
	install -D -m 644 -t dist build/presets/deb/*.deb

dist-windows: native-win-x64
	cmake --build build/presets/win-x64 --target package
	install -D -m 644 -t dist build/presets/win-x64/*.zip

dist-npm: web
	@mkdir -p dist
	cd web/keel && npm pack --loglevel=warn --pack-destination ../../dist

test-web: dist-npm playground baseline
	@tools/install-packages chromium
	cmake --build build/web --parallel $(JOBS) --target print_hashes
	cd web && npm test

bench-web: web
	cd web/bench && npm run build
	node web/bench/dist/overhead.js
	bench/compare.py $(foreach engine,keel rapier jolt,$(engine)="web/bench/run --engine $(engine)") $(BENCH_FLAGS)

# It comes first, so that a lack is told before anything is compiled.
dotnet-sdk:
	@tools/dotnet --version

dist-nuget: dotnet-sdk native
	rm -f dist/*.nupkg
	tools/dotnet pack bindings/csharp/Keel --output dist --verbosity quiet

test-csharp: dist-nuget baseline
	bindings/csharp/try_package.py

bench-csharp: dist-nuget
	bindings/csharp/try_package.py --bench

# The analysers run in every build, and their warnings are errors.
lint-csharp:
	tools/dotnet format whitespace bindings/csharp --folder --verify-no-changes
	tools/dotnet build bindings/csharp/Bench --configuration Release --verbosity quiet

format-csharp:
	tools/dotnet format whitespace bindings/csharp --folder

playground: web
	cd web/playground && npm run build
	cat build/web/NOTICES web/node_modules/three/LICENSE >build/share/keel/playground/NOTICES

play: playground
	node build/share/keel/playground/view.mjs --open

pictures: playground
	@tools/install-packages chromium
	cd web/playground && npm run pictures

install: build
	cmake --install build --prefix "$(PREFIX)"

clean:
	rm -rf build dist web/*/dist
